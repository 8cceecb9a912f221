programs = ['expression', 'history', 'time-travel']
