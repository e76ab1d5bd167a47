name: banking
slots:
  account:
    description: kind of bank account
    values: [checking, savings, mortgage, retirement, credit card]
  action:
    description: what to do with money
    values: [deposit, withdraw, transfer, borrow, invest]
  card problem: [lost, stolen, damaged, expired, declined]
  frequency: [daily, weekly, monthly, quarterly, yearly]
  currency:
    values:
      USD: {say: US dollars}
      EUR: {say: euros}
      GBP: {say: British pounds}
  spending category: [groceries, dining, fuel, travel, utilities, healthcare, entertainment]
  channel:
    description: how to reach the bank
    values: [branch, phone, email, mobile_app, cashMachine]
  confirm: [yes, no]
