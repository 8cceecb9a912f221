programs = ['isa']
