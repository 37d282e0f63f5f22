version: "3.1"
rules:
- rule: start a payment
  steps: [{intent: send_money}, {action: payment_form}, {active_loop: payment_form}]
- rule: finish a payment
  condition: [{active_loop: payment_form}]
  steps:
  - action: payment_form
  - active_loop: null
  - slot_was_set: [{requested_slot: null}]
  - action: utter_payment
- rule: spending
  steps: [{intent: show_spending}, {action: action_show_spending}]
- rule: questions
  steps: [{intent: faq}, {action: utter_faq}]
- rule: menu button
  steps: [{intent: open_menu}, {action: utter_menu}]
- rule: fallback
  steps: [{intent: nlu_fallback}, {action: utter_fallback}]
