programs = ['disassembly', 'image-file', 'inspection', 'symbol-file']
