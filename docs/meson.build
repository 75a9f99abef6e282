install_man('proffx.1')
install_data('proffx.bash', rename: 'proffx', install_dir: get_option('datadir') / 'bash-completion' / 'completions')
