programs = ['columns', 'hover', 'index', 'rename', 'search', 'text-form']
