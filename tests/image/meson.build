programs = ['image-file', 'symbol-file']
