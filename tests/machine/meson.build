programs = ['coco', 'console', 'description', 'loaders', 'model100', 'replay', 'sim', 'templates']
