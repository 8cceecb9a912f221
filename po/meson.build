i18n = import('i18n')
i18n.gettext('psect')
