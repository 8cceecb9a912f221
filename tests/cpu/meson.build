programs = ['i8085', 'loops', 'm6809', 'pic']
