i18n = import('i18n')
catalogues = i18n.gettext('psect')[0]
