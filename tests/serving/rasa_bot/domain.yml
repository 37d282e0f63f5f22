version: "3.1"
intents: [send_money, show_spending, freeze_card, inform, faq, open_menu]
entities: [payee, shop, amount-of-money, time, number, duration]
slots:
  payee:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: payee}]
  amount:
    type: any
    mappings: [{type: from_entity, entity: amount-of-money}, {type: from_entity, entity: number}]
  day:
    type: any
    mappings: [{type: from_entity, entity: time}]
forms:
  payment_form:
    required_slots: [payee, amount, day]
actions: [validate_payment_form, action_show_spending]
responses:
  utter_ask_payee: [{text: "To whom?"}]
  utter_ask_amount: [{text: "How much?"}]
  utter_ask_day: [{text: "When?"}]
  utter_payment: [{text: "Sending {amount} to {payee} on {day}."}]
  utter_menu: [{text: "Payments, spending or cards?"}]
  utter_fallback: [{text: "Please say that again."}]
  utter_faq/hours: [{text: "We open at nine."}]
  utter_faq/fees: [{text: "Payments are free."}]
