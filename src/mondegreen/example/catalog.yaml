dish: [margherita, pepperoni, calzone, garlic bread, leek soup, tiramisu, mousse, lemonade, minestrone, panna cotta]
size: [small, medium, {value: large, synonyms: [big]}]
day: [monday, tuesday, wednesday, thursday, friday, saturday, sunday, tonight, tomorrow]
