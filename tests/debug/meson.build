programs = ['history']
