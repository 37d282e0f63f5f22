# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  account: [{value: checking, synonyms: [current]}, savings, joint savings, holiday fund, business, money market]
  payee: [Northside Water, Brightline Energy, Harbor Insurance, Harbor Dental, Elena Marchetti, Omar Haddad, Grace Whitfield,
    Tom Whitfield, Lucas Ferreira, Nadia Petrova, Kenji Watanabe, Maple Court Rentals, Simon Oakley, Beatrice Lund]
  card: {values: [debit, credit, travel, gold credit], closed: true}
  amount: {type: number, min: 1, max: 100000}
  days: {type: number, min: 1, max: 365}
examples:
  check_balance:
    - what's my balance
    - what is the balance of my [account:checking] account
    - how much is in [account:savings]
    - check my [account:business] balance
    - tell me the balance on the [account:holiday fund]
    - how much money do I have
    - balance please
    - how much do I have in my [account:current=checking] account
    - give me my [account:joint savings] balance
    - I'd like to know my balance
    - read me the balances of [account:checking] and [account:savings]
    - can you check the [account:money market] balance
    - what's left in my [account:savings] account
    - do I have any money in [account:checking]
  transfer:
    - transfer [amount:fifty=50] dollars to [account:savings]
    - move [amount:200] dollars into my [account:holiday fund]
    - put [amount:one hundred=100] dollars in [account:checking]
    - I want to transfer [amount:75] dollars to the [account:business] account
    - can you move [amount:twenty five=25] dollars to [account:joint savings]
    - make a transfer
    - transfer [amount:300] to my [account:savings] account
    - please shift [amount:forty=40] dollars over to [account:money market]
    - top up my [account:checking] with [amount:sixty=60] dollars
    - I'd like to move some money to [account:savings]
    - transfer [amount:five hundred=500] dollars
    - move [amount:1200] dollars to my [account:current=checking] account
  pay:
    - pay [payee:Northside Water] [amount:eighty=80] dollars
    - send [amount:thirty=30] dollars to [payee:Omar Haddad]
    - I want to pay [payee:Brightline Energy]
    - make a payment of [amount:150] dollars to [payee:Maple Court Rentals]
    - can you send [payee:Elena Marchetti] [amount:twenty=20] dollars
    - pay a bill
    - please pay [amount:45] dollars to [payee:Harbor Insurance]
    - send money to [payee:Grace Whitfield]
    - pay my [payee:Northside Water] bill
    - wire [amount:nine hundred=900] dollars to [payee:Lucas Ferreira]
    - I need to pay [payee:Nadia Petrova] [amount:15] dollars
    - settle the bill from [payee:Harbor Dental]
  lock_card:
    - lock my [card:debit] card
    - freeze the [card:credit] card
    - please block my [card:travel] card
    - lock my card
    - I lost my [card:debit] card
    - can you freeze my [card:gold credit] card
    - I want to lock my [card:credit] card
    - my card was stolen, block it
    - put a freeze on my [card:travel] card
    - lock the [card:debit] and [card:credit] cards
    - turn my [card:debit] card off
  unlock_card:
    - unlock my [card:debit] card
    - unfreeze the [card:credit] card
    - please unblock my [card:travel] card
    - unlock my card
    - I found my [card:credit] card
    - can you unfreeze my [card:debit] card
    - I want to unlock my [card:gold credit] card
    - reactivate my [card:travel] card
    - unlock the [card:travel] and [card:debit] cards
    - turn my [card:credit] card back on
  list_transactions:
    - show my transactions for the last [days:seven=7] days
    - list the transactions on my [account:checking] account
    - what did I spend in the last [days:30] days
    - read my recent transactions
    - show me [days:ten=10] days of activity on [account:savings]
    - I want to hear my transactions from the past [days:five=5] days
    - recent activity on the [account:business] account please
    - give me a statement for the last [days:ninety=90] days
    - what are my latest transactions
    - list the last [days:3] days of transactions
  agent:
    - I want to speak to an agent
    - get me a human
    - connect me to customer service
    - agent please
    - can I talk to a person
    - put me through to an advisor
    - operator
    - let me speak with someone
  affirm: ["yes", yes please, that's right, correct, go ahead, sure, yeah do it, okay, that's fine, exactly]
  deny: ["no", no thanks, that's wrong, cancel that, don't do it, not now, nope, never mind, no that's not it, stop]
cases:
  plain:
    - move ninety dollars to savings => transfer amount=90, account=savings
    - please lock my travel card => lock_card card=travel
    - What's the balance in my business account? => check_balance account=business
    - send Simon Oakley forty dollars => pay payee=Simon Oakley, amount=40
    - Could you unlock my credit card, please? => unlock_card card=credit
    - show my transactions for the past twelve days => list_transactions days=12
    - hi there I'd like to pay Kenji Watanabe => pay payee=Kenji Watanabe
    - I need to talk to an agent => agent
    - um transfer seventy dollars to checking thanks => transfer amount=70, account=checking
    - Okay, freeze my debit card right now. => lock_card card=debit
    - would you mind checking my savings balance => check_balance account=savings
    - go ahead and pay Brightline Energy => pay payee=Brightline Energy
    - is it possible to unlock my travel card => unlock_card card=travel
    - why don't you move ten dollars to savings => transfer amount=10, account=savings
    - lock my credit card if you can => lock_card card=credit
    - Sorry, I want to pay Omar Haddad. => pay payee=Omar Haddad
    - lock my travel and credit cards => lock_card card=travel, card=credit
    - check the balance of savings and business => check_balance account=savings, account=business
  negation:
    - don't lock my debit card => none or deny
    - do not send any money to Omar Haddad => none or deny
    - I don't want to transfer fifty dollars to savings => none or deny
    - Never unlock the travel card. => none or deny
    - there's no need to pay Northside Water => none or deny
    - please do not freeze my credit card => none or deny
    - you shouldn't move 200 dollars to checking => none or deny
    - I'd rather not pay Harbor Dental => none or deny
    - I didn't ask you to unlock my card => none or deny
    - let's not transfer anything to savings => none or deny
    - don't lock my debit card, lock my credit card => lock_card card=credit
    - Don't pay Omar Haddad. Pay Simon Oakley. => pay payee=Simon Oakley
    - that's not right => deny
    - that isn't correct => deny
    - pay Nadia Petrova, not Elena Marchetti => pay payee=Nadia Petrova
    - lock the debit card not the credit card => lock_card card=debit
  question:
    - is my debit card locked => none
    - did I pay Northside Water => none
    - Have you sent the 30 dollars to Omar Haddad? => none
    - why did you freeze my credit card => none
    - when did I transfer 200 dollars to savings => none
    - who unlocked my travel card => none
    - what happens if I lock my debit card => none
    - does it cost anything to transfer 500 dollars => none
    - Was Brightline Energy paid? => none
    - how long does a transfer to savings take => none
    - how much is in the holiday fund => check_balance account=holiday fund
    - what are my recent transactions => list_transactions
  modifier:
    - lock all my cards except the debit card => none
    - pay Northside Water tomorrow => none
    - transfer 50 dollars to savings every month => none
    - unlock my travel card in two hours => none
    - if my balance is low move 100 dollars to checking => none
    - freeze every card but the travel one => none
    - pay Omar Haddad 20 dollars on Friday => none
    - lock my debit card, unless it is already in use => none
    - unlock my credit card at 9 am => none
    - send Simon Oakley 40 dollars when my salary arrives => none
    - unlock everything apart from the credit card => none
    - Pay Harbor Dental, but only after Monday. => none
  correction:
    - transfer fifty, no, sixty dollars to savings => transfer amount=60, account=savings
    - pay Omar Haddad I mean Simon Oakley => pay payee=Simon Oakley
    - lock my debit card, sorry, my credit card => lock_card card=credit
    - Lock, no wait, unlock my travel card. => unlock_card card=travel
    - move 40 dollars to savings actually make that checking => transfer amount=40, account=checking
    - send 20 dollars to Elena Marchetti no 25 => pay amount=25, payee=Elena Marchetti
    - Pay Harbor Dental. Scratch that. Check my balance. => check_balance
    - what's the balance on checking or rather savings => check_balance account=savings
    - transfer 300 dollars to business, sorry, to the holiday fund => transfer amount=300, account=holiday fund
    - unlock my credit card, actually never mind => none or deny
    - send Nadia Petrova ninety dollars wait no nineteen dollars => pay payee=Nadia Petrova, amount=19
    - pay Lucas Ferreira 70 dollars, I meant Kenji Watanabe => pay payee=Kenji Watanabe, amount=70
    - pay Northside Water, no, cancel that => none or deny
    - show the last five, correction, nine days of transactions => list_transactions days=9
  repetition:
    - transfer transfer fifty dollars to to savings => transfer amount=50, account=savings
    - pay Omar Haddad Omar Haddad => pay payee=Omar Haddad
    - move forty forty dollars to checking => transfer amount=40, account=checking
    - send thirty, um, thirty dollars to Simon Oakley => pay amount=30, payee=Simon Oakley
    - lock my cre- credit card => lock_card card=credit
    - pay Bea- Bea- Beatrice Lund => pay payee=Beatrice Lund
    - Lock my debit card. Lock my debit card. Lock my debit card. => lock_card card=debit
    - I want to I want to unlock my my travel card => unlock_card card=travel
    - transfer six- sixty dollars to savings => transfer amount=60, account=savings
    - Send 25 dollars to Omar Haddad. Send 25 dollars to Omar Haddad. => pay amount=25, payee=Omar Haddad
    - yes yes yes => affirm
    - no no => deny
  hallucination:
    - Yeah. Yeah. Yeah. Yeah. Yeah. Yeah. Yeah. Yeah. Yeah. Yeah. Yeah. Yeah. Yeah. Yeah. => none
    - Okay. Right. Okay. Right. Okay. Right. Okay. Right. Okay. Right. Okay. Right. Okay. Right. Okay. Right. => none
    - Lock my debit card. Thanks for watching! => lock_card card=debit
    - Pay Simon Oakley. Transcribed by Anna Reed. => pay payee=Simon Oakley
    - Remember to like the video and send it to a friend! => none
    - Check the link in the description below. => none
  near-domain:
    - what's the minimum balance for savings => none
    - lock the front door => none
    - transfer my call to the mortgage team => none or agent
    - order a new debit card => none
    - change the pin on my credit card => none
    - close my savings account => none
    - Omar Haddad owes me fifty dollars => none
    - raise the limit on my credit card to 2000 dollars => none
    - unlock my phone => none
    - request 30 dollars from Simon Oakley => none
    - what's the interest rate on my savings account => none
    - my sister paid forty dollars for that => none
  partial-name:
    - pay Omar twenty dollars => pay payee=Omar Haddad, amount=20
    - send 15 dollars to Mrs Petrova => pay amount=15, payee=Nadia Petrova
    - pay the Brightline bill => pay payee=Brightline Energy
    - send money to Kenji => pay payee=Kenji Watanabe
    - pay Whitfield ten dollars => pay payee=?, amount=10
    - I want to pay Harbor => pay payee=?
    - pay Maple Court 800 dollars => pay payee=Maple Court Rentals, amount=800
    - move 20 dollars to the holiday account => transfer amount=20, account=holiday fund
  unknown-name:
    - pay Victor Haddad 30 dollars => pay payee=Victor Haddad, amount=30
    - send ten dollars to Grace Donovan => pay amount=10, payee=Grace Donovan
    - I want to pay Southside Gas => pay payee=Southside Gas
    - send money to Julia Brennan => pay payee=Julia Brennan
  sound:
    - pay oh mar had dad => pay payee=Omar Haddad
    - send ten dollars to simon oak lee => pay amount=10, payee=Simon Oakley
    - look my debit card => lock_card card=debit
    - turn my credit card of => lock_card card=credit
    - check my join savings balance => check_balance account=joint savings
    - pay bright line energy => pay payee=Brightline Energy
    - lock my cold credit card => lock_card card=gold credit
    - and lock my travel cart => lock_card card=travel
  list:
    - lock my debit card @0.93 | unlock my debit card @0.04 => lock_card card=debit
    - unlock my travel card @0.7 | lock my travel card @0.2 => unlock_card card=travel
    - lock the credit card | unlock the credit card => lock_card card=credit
    - pay elena mark eighty | pay elena marchetti => pay payee=Elena Marchetti
    - trains for fifty dollars to say things | transfer fifty dollars to savings => transfer amount=50, account=savings
    - transfer fifteen dollars to savings @0.8 | transfer fifty dollars to savings @0.15 => transfer amount=15, account=savings
    - don't lock my card @0.9 | do lock my card @0.05 => none or deny
    - yes @0.75 | no @0.15 => affirm
    - unlock my debit card @-2.0 | and lock my debit card @-4.5 | lock my debit card @-6.0 => unlock_card card=debit
    - what's my ballots | what's my balance | watch my balance => check_balance
  unit:
    - show my transactions for the last two weeks => list_transactions days=14
    - list the transactions from the past three weeks => list_transactions days=21
    - show the transactions for the last 48 hours => list_transactions days=2
    - transfer ten percent to savings => transfer amount=?, account=savings
  reference:
    - my debit card is locked, unlock it => unlock_card card=debit
    - I can't find my travel card, please freeze it => lock_card card=travel
    - the credit card is frozen so unfreeze it => unlock_card card=credit
    - I owe Omar Haddad money, send him 20 dollars => pay payee=Omar Haddad, amount=20
  several-commands:
    - lock my debit card and unlock my credit card => lock_card card=debit; unlock_card card=credit
    - pay Omar Haddad 20 dollars and check my balance => pay payee=Omar Haddad, amount=20; check_balance
    - move 50 dollars to savings and 30 dollars to checking => transfer amount=50, account=savings; transfer amount=30, account=checking
    - Freeze my travel card. Then get me an agent. => lock_card card=travel; agent
    - send 10 dollars to Simon Oakley and 15 to Nadia Petrova => pay amount=10, payee=Simon Oakley; pay amount=15, payee=Nadia Petrova
    - check my savings balance then transfer 100 dollars to checking => check_balance account=savings; transfer amount=100, account=checking
    - unlock my debit card, pay Harbor Dental and show my transactions => unlock_card card=debit; pay payee=Harbor Dental; list_transactions
    - lock my credit card transfer 40 dollars to savings => lock_card card=credit; transfer amount=40, account=savings
    - pay Northside Water 60 dollars and Brightline Energy 90 dollars => pay payee=Northside Water, amount=60; pay payee=Brightline Energy, amount=90
    - what's my checking balance and also lock my travel card => check_balance account=checking; lock_card card=travel
    - lock my debit card but don't lock the credit card => lock_card card=debit
    - pay Tom Whitfield five dollars and after that freeze my debit card => pay payee=Tom Whitfield, amount=5; lock_card card=debit
