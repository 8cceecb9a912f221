programs = ['loading']
