"""The bot's actions, written for Duckling's entities. They run in Rasa's environment, on Python 3.10."""

from datetime import datetime

from rasa_sdk import Action, FormValidationAction


def get_entity(tracker, *names):
    return next(entity for entity in tracker.latest_message["entities"] if entity["entity"] in names)


def format_date(value):
    return datetime.fromisoformat(value).strftime("%d %B")


class ValidatePaymentForm(FormValidationAction):
    def name(self):
        return "validate_payment_form"

    def validate_amount(self, value, dispatcher, tracker, domain):
        if isinstance(value, str):
            return {"amount": f"the {value}"}
        unit = get_entity(tracker, "amount-of-money", "number")["additional_info"].get("unit", "$")
        return {"amount": f"{unit} {value:.2f}"}

    def validate_day(self, value, dispatcher, tracker, domain):
        is_day = get_entity(tracker, "time")["additional_info"].get("grain") == "day"
        return {"day": format_date(value) if is_day else None}


class ShowSpending(Action):
    def name(self):
        return "action_show_spending"

    def run(self, dispatcher, tracker, domain):
        info = get_entity(tracker, "time")["additional_info"]
        start = info["from"] if info["type"] == "interval" else info
        period = f"until {format_date(info['to']['value'])}" if "to" in info else f"for one {info['grain']}"
        dispatcher.utter_message(f"Spending from {start['value'][:10]} {period}.")
        return []
