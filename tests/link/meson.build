programs = ['link', 'loading']
