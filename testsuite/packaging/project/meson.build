project('scaled', 'c')
executable('program', 'main.c', link_with: static_library('scale', 'scale.c'))
