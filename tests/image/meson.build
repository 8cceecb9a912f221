programs = ['image-file', 'inspection', 'symbol-file']
