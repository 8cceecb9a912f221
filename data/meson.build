foreach folder : ['examples', 'include', 'machines', 'runtime', 'templates']
  install_subdir(folder, install_dir: get_option('datadir') / 'psect')
endforeach

if get_option('gui')
  subdir('desktop')
endif
