programs = ['base']
