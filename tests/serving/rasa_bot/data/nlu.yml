version: "3.1"
nlu:
- intent: send_money
  examples: |
    - I want to send some money
    - make a payment
    - I need to pay somebody
    - send $40 to [Odile Marsh](payee)
    - send [Tobias Wren](payee) twenty dollars
    - pay [Ines Calder](payee) 15 euros tomorrow
    - transfer sixty pounds to [Odile Marsh](payee) on Friday
    - pay [Tobias Wren](payee)
    - please transfer $12.50 to [Ines Calder](payee) today
    - wire 300 to [Tobias Wren](payee) next Monday
    - send some money to [Ines Calder](payee)
    - I want to pay the [minimum balance](amount-of-money)
    - pay my [current balance](amount-of-money) tomorrow
    - pay the [minimum balance](amount-of-money) on Tuesday
    - I want to pay the [balance](amount-of-money)
- intent: show_spending
  examples: |
    - what did I spend last month
    - how much did I spend at [Fernhill Grocers](shop) last week
    - show my spending for last year
    - how much went to [Bookery](shop) in the last two weeks
    - what did I spend yesterday
    - list my purchases at [Bookery](shop)
    - how much did I spend in January
    - what have I spent at [Fernhill Grocers](shop) this month
    - show my purchases from April 2nd to April 9th
    - how much have I spent
- intent: freeze_card
  examples: |
    - freeze my card
    - lock my card for two days
    - block the card for 3 hours
    - freeze the card for a week
    - I lost my card
    - please lock the card
- intent: inform
  examples: |
    - $25
    - eighty dollars
    - 70
    - nine euros
    - tomorrow
    - on Saturday
    - next Thursday please
    - the 3rd of August
    - [Odile Marsh](payee)
    - to [Tobias Wren](payee)
    - it's for [Ines Calder](payee)
    - the [minimum balance](amount-of-money)
    - my [current balance](amount-of-money)
- intent: faq/hours
  examples: |
    - when do you open
    - what are your opening hours
    - is the branch open
    - when does the branch close
- intent: faq/fees
  examples: |
    - is there a fee
    - what are your fees
    - do you charge for this
    - how high is the charge
- synonym: current balance
  examples: |
    - balance
    - whole amount
- lookup: account_holders
  examples: |
    - Odile Marsh
    - Tobias Wren
    - Ines Calder
    - Hugh Fairweather
    - Rose Knightley
