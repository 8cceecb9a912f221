install_subdir('C', strip_directory: true, install_dir: get_option('datadir') / 'help/C/psect')
