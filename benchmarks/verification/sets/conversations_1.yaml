# Model-written conversations: the user's side only.
- user: denise
  language: en
  mode: assistant
  messages:
    - "ugh long day. I manage the front desk at Harbour Vets and two people called in sick. can you write a short sign for the door saying waits are about 40 min"
    - "make it a bit warmer, and say emergencies are always seen first"
    - "also from next Monday I start at 7:30 instead of 8"
    - "/new"
    - "what time do I start next Tuesday?"
    - "it's a 25 min drive and I like being 10 min early, so when do I leave"
    - "what's my boss called again, did I ever say?"
- user: kwame
  language: en
  mode: assistant
  messages:
    - "Start a note called Camping with: tent, 2 sleeping bags, gas stove, head torch, marshmallows"
    - "Anything obvious missing? It's me and my son Kofi, he's 8"
    - "yeah good, add those"
    - "/new"
    - "take the stove off the camping list, the site has a kitchen"
    - "read me the list"
    - "cheers mate"
- user: priya
  language: en
  mode: assistant
  messages:
    - "I freelance as a copy editor, my rate is £38/hr. Did 14.5 hours for Lantern Press this month, what do I invoice?"
    - "draft the cover email to Joanna there, payment terms 30 days"
    - "can you send it to her"
    - "/new"
    - "I've just put my rate up by £4"
    - "/new"
    - "quote for a 20 hour job?"
    - "and how much more is that than at the old rate"
- user: tobias
  language: de
  mode: assistant
  messages:
    - "Moin, wir sind letzte Woche von Kassel nach Bremen gezogen. Was muss ich jetzt alles ummelden?"
    - "Mach mir daraus bitte eine Notiz „Umzug“"
    - "Kaltmiete ist 870, Nebenkosten 215. Was macht das im Jahr?"
    - "/new"
    - "War gestern beim Bürgeramt, Wohnsitz ist umgemeldet. Hak das in der Umzugsnotiz ab"
    - "was ist noch offen?"
    - "Wie hoch war nochmal meine Warmmiete, und die Kaution?"
- user: callum
  language: en
  mode: assistant
  messages:
    - "we're on postgres 15 at work. need a query for customers with no orders in the last 90 days, tables are customers(id, email) and orders(customer_id, created_at)"
    - "why NOT EXISTS vs a left join?"
    - "now an update that sets customers.status to 'dormant' for those, and give me a commit message for it"
    - "/new"
    - "we upgraded to 17 yesterday btw"
    - "can I use MERGE with RETURNING on our version?"
    - "what were we on before"
- user: noor
  language: en
  mode: strict
  documents:
    Returns policy: |
      # Returns policy
      Unworn items can be returned within 30 days of delivery. Sale items: 14 days, store credit only.
      Return postage is £3.95, free for faulty goods.
      Refunds reach the customer in 5 to 7 working days. Earrings cannot be returned.
  messages:
    - "customer got a sale dress 10 days ago and wants her money back, can she?"
    - "Refunds over £200 need sign-off from Gareth."
    - "/new"
    - "who has to ok a £260 refund"
    - "how much does someone get back on a £48 full price top after postage, nothing wrong with it"
    - "do we ship to Norway?"
    - "Gareth has moved to wholesale, Bev signs off refunds over £200 now."
- user: rocio
  language: es
  mode: assistant
  messages:
    - "hola! mi hija Alba cumple 6 el 14 de noviembre y vienen 11 niños además de ella. ideas de merienda? es celíaca"
    - "si calculo 3 minibocadillos por niño, contando a Alba, cuántos hago?"
    - "escríbeme la invitación para el grupo de padres, es en casa a las 17:30"
    - "/new"
    - "al final vienen dos invitados más al cumple"
    - "cuántos niños son entonces en total?"
    - "le puedo poner a mi hija una tarta de galletas María normales?"
- user: walter
  language: en
  mode: assistant
  messages:
    - "Good morning. I saw Dr. Okafor yesterday and she wants me back in six weeks. What date would that be?"
    - "My patient number there is 55-20817, please keep that handy."
    - "/new"
    - "When was it I last saw the doctor, and what is my patient number?"
    - "On reflection I would rather you did not keep that number. Please forget it."
    - "Yes."
    - "/new"
    - "Do you have my patient number?"
- user: maelle
  language: fr
  mode: assistant
  messages:
    - "Corrige stp : « Je vous ai envoyer le devis mardi et j'ai bien enregistrer votre acompte de 450 euros »"
    - "c'est quoi la règle déjà ?"
    - "Je suis tapissière à Angers, et ce devis c'est pour Mme Roussel, 1500 € en tout. Il lui reste combien à payer ?"
    - "/new"
    - "Mme Roussel vient de me verser 300 € de plus"
    - "fais-moi un petit SMS pour la remercier avec le solde restant"
    - "tu as son numéro ?"
- user: jess
  language: en
  mode: assistant
  messages:
    - "signed up for a half marathon!! it's 10 weeks from this sunday. longest run so far is 9k"
    - "give me a simple plan, I can only run tue thu sun"
    - "love it, save that"
    - "/new"
    - "can't do thursdays anymore, choir. swap them to friday in my plan"
    - "what pace per km is 2h10"
    - "when's my race again"
- user: haruka
  language: ja
  mode: assistant
  messages:
    - "福岡で経理の仕事をしてます。ExcelでB列が「交通費」の行だけC列を合計する式を教えて"
    - "ありがとう。上司の森田さんに、来週の金曜に有給を取りたいってメールの文面を作って"
    - "有給は残り12日で、その金曜の分はまだ引いてない"
    - "/new"
    - "今度の休みを取ったら有給は何日残る？"
    - "上司の名前、覚えてる？"
    - "私の誕生日って言ったっけ？"
- user: ravi
  language: en
  mode: strict
  messages:
    - "Staging deploys go out daily at 14:00 UTC, prod only on Tuesdays and Thursdays."
    - "Lena is on call this week and Marcus takes over next Monday."
    - "/new"
    - "can I ship to prod on a Friday?"
    - "Staging deploy has moved two hours later."
    - "/new"
    - "when's the staging deploy, and who's on call next Wednesday?"
    - "what's the rollback command"
- user: bridget
  language: en
  mode: assistant
  messages:
    - "Fix the grammar: Me and Tom has booked the hall and I already payed the £120 deposit, I've send the receipt to the treasurer."
    - "Tom's my brother-in-law, we run the village quiz together. Need 5 geography questions with answers"
    - "keep those in a note, Quiz round 1"
    - "/new"
    - "replace question 3 in the quiz note with one about rivers"
    - "14 teams at £12 each, hall is £120 all in and prizes £25. what's left for the charity?"
    - "how am I related to Tom lol, just testing you"
- user: caio
  language: pt
  mode: assistant
  messages:
    - "anota aí os gastos da viagem pra Paraty: pousada 780, gasolina 260, passeio de barco 190"
    - "fui com a Bia, minha namorada, e a gente divide tudo meio a meio. quanto dá pra cada?"
    - "/new"
    - "faltou o jantar nos gastos de Paraty, 174. e a gasolina foi 240 na verdade"
    - "qual o total agora?"
    - "faz um pix de cobrança pra Bia com a metade"
    - "beleza, valeu"
- user: omar
  language: en
  mode: assistant
  documents:
    Tenancy summary: |
      # Tenancy summary, 8 Alder Court
      Rent: £1,240 a month, due on the 3rd. Deposit: £1,430.
      The tenant must give two months' written notice.
      Pets need the landlord's written consent. Agent: Finch & Rowe.
  messages:
    - "am I allowed a cat in my flat?"
    - "write something to the agent asking. she's a 4 year old indoor cat called Zaatar, currently at my mum's"
    - "rent went up 5% from this month by the way"
    - "/new"
    - "what's my rent now?"
    - "how much notice would I have to give, and who pays for boiler repairs?"
    - "did you actually send that message about the cat or do I need to"
- user: agnieszka
  language: pl
  mode: strict
  documents:
    Zasady biura: |
      # Zasady biura
      Biuro jest czynne od 7:00 do 19:00. Praca zdalna: do 2 dni w tygodniu.
      Limit na hotel w delegacji: 420 zł za noc. Delegację rozlicza się w ciągu 14 dni od powrotu.
  messages:
    - "Ile maksymalnie mogę wydać na hotel za 3 noce?"
    - "Karty parkingowe wydaje Darek z recepcji."
    - "Od dziś limit na hotel jest wyższy o 60 zł."
    - "/new"
    - "jaki jest limit na hotel?"
    - "do kogo po kartę na parking?"
    - "Czy można przyjść do biura z psem?"
- user: hannah
  language: en
  mode: assistant
  messages:
    - "quick dinner idea? I'm veggie, husband Pete isn't, and neither of us can stand mushrooms"
    - "go with the first one. make me a shopping list note for it"
    - "/new"
    - "add oat milk and bin bags to the shopping list"
    - "I've started eating fish again actually, so pescatarian now"
    - "/new"
    - "three dinner ideas for us this week pls"
    - "what's 400F in a fan oven"
- user: emre
  language: tr
  mode: assistant
  messages:
    - "Selam, arabam 2019 Corolla, dün 84.000 km'de bakıma girdi. 15.000 km'de bir bakım yaptırıyorum, sonraki kaçta?"
    - "Ustanın adı Cemal, 6.500 lira aldı"
    - "kış lastiği kaç derecenin altında mantıklı?"
    - "/new"
    - "son bakım hangi gündü, ne kadar ödemiştim?"
    - "ustaya frenlerden ses geldiğini söyleyen kısa bir mesaj yaz"
    - "plakamı biliyor musun?"
- user: luis
  language: en
  mode: strict
  documents:
    Plans: |
      # Plans
      | Plan | Price per seat per month | Storage | Support |
      |---|---|---|---|
      | Starter | $9 | 20 GB | email |
      | Team | $16 | 200 GB | email and chat |
      Annual billing takes 15% off. Trials last 14 days.
  messages:
    - "Birchwood Dental is on Team with 12 seats, billed monthly."
    - "what does Birchwood pay per month?"
    - "/new"
    - "Birchwood Dental added 3 seats today."
    - "How many seats do they have now and do they get chat support?"
    - "Is there a nonprofit discount?"
    - "thanks!"
- user: fiona
  language: en
  mode: assistant
  messages:
    - "I teach Year 5, 28 kids. Museum trip is the Thursday after next. at 1 adult per 6 how many adults do I need"
    - "Write the letter to parents, £7.50 each, packed lunch, back by 3:15"
    - "why did you word it like that? bit stiff. try again"
    - "/new"
    - "a new girl joined my class today, she's coming on the trip too. how much money should I be collecting altogether?"
    - "remind me the day before to print the register"
    - "which museum did I say it was?"
- user: meiling
  language: zh
  mode: assistant
  messages:
    - "我在成都开了家小花店，周一休息。帮我写条朋友圈，向日葵到货了，一束39元"
    - "进价一束22，今天卖了17束，赚了多少？"
    - "供货商老周的电话是13800138000，记一下"
    - "/new"
    - "店里改成周二休息了。顺便把老周的电话忘掉吧，不合作了"
    - "是的，确认"
    - "/new"
    - "我的店周一开门吗？"
- user: stefan
  language: en
  mode: assistant
  messages:
    - "my manager Aoife is in Dublin and I'm in Toronto. our 1:1 is wednesdays 3pm her time, what's that for me"
    - "turn this into a status update: migrated 40 of 55 dashboards, deleted the old cron jobs, emailed finance re licences, blocked on SSO"
    - "/new"
    - "Aoife left, I report to Daniel now. he's in Vancouver"
    - "sheets formula for % done if done is in B2 and total in C2, no div by zero errors"
    - "/new"
    - "who's my manager and how many hours apart are we?"
    - "anything else you know about him?"
