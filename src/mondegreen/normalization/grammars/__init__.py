"""Language data: number conventions, alphabets, and the grammar of dates, times, durations, money and quantities."""
