programs = ['editor', 'guess', 'intel', 'limits', 'listing', 'motorola', 'newas09', 'pic', 'sizes']
