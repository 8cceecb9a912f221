sources = files('i8085-pic.c', 'i8085.c', 'isa.c', 'm6809.c')
