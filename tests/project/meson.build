programs = ['project']
