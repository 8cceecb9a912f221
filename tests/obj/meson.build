programs = ['object-file']
