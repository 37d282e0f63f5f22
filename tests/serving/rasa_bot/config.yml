recipe: default.v1
assistant_id: credit-union
language: en
pipeline:
- name: WhitespaceTokenizer
- name: DucklingEntityExtractor
  dimensions: [amount-of-money, time, number, duration]
  timezone: Europe/London
- name: FallbackClassifier
  threshold: 0.4
policies:
- name: RulePolicy
