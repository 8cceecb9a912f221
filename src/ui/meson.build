ui_sources = []
