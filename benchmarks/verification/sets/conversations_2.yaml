# Model-written conversations: the user's side only.
- user: gloria
  language: en
  mode: assistant
  messages:
    - "I bake for the farmers market on Saturdays. Scale this from 12 to 30 muffins: 300g flour, 160g sugar, 2 eggs, 240ml buttermilk"
    - "perfect, keep that as Market muffins"
    - "they go for $3.50 and the stall costs me $40. how many just to cover the stall?"
    - "/new"
    - "too sweet last time, knock 50g off the sugar in my market muffins note"
    - "so what are the amounts now"
    - "what oven temp did I say I use?"
- user: declan
  language: en
  mode: assistant
  messages:
    - "handed in my notice at Brightline today, 4 weeks. what's my last day"
    - "going to Kestrel Logistics as a transport planner, 41k up from 36.5. what's that as a percent"
    - "write a goodbye post for slack, say I've handed everything over to Mo"
    - "/new"
    - "where do I work at the minute?"
    - "how much more a month will I be on before tax"
    - "nice one thanks"
- user: chiara
  language: it
  mode: assistant
  messages:
    - "Sto scrivendo la tesi sui dialetti liguri, la relatrice è la prof. Bassi. Consegna tra tre settimane esatte, aiuto"
    - "mi mancano 45 pagine, quante al giorno se tolgo le domeniche?"
    - "/new"
    - "la consegna è slittata di una settimana!!"
    - "quindi che giorno è adesso la scadenza?"
    - "scrivi due righe alla relatrice per dirle che ho caricato il capitolo 3"
    - "puoi mandarla tu?"
- user: anil
  language: en
  mode: strict
  documents:
    Warehouse handbook: |
      # Warehouse handbook
      Inbound deliveries use dock 2, 06:00 to 11:00. Same-day dispatch cut-off is 15:30.
      A pallet may weigh at most 900 kg. Report damage to the shift lead within 2 hours.
  messages:
    - "can 40 boxes at 24kg go on one pallet"
    - "Yvonne is the shift lead on nights."
    - "Dispatch cut-off is half an hour earlier from today."
    - "/new"
    - "order came in 15:10, does it go today?"
    - "found a crushed carton on the night shift, who do I tell and how fast"
    - "where are the forklift keys kept"
- user: shauna
  language: en
  mode: assistant
  messages:
    - "my mom (Loretta) is flying in a week from Friday and staying 4 nights. she uses a walker. what could we do in Chicago"
    - "ooh the first two. put them in a note for her visit"
    - "/new"
    - "mom's staying two extra nights"
    - "so what day does she fly home?"
    - "add 'borrow shower chair from Deb' to the visit note"
    - "what airline is she on"
- user: joost
  language: nl
  mode: assistant
  messages:
    - "Ik fiets 4 dagen per week naar mijn werk in Utrecht, 13 km enkele reis. Hoeveel km is dat per week?"
    - "ik krijg 23 cent per km, wat levert dat per week op"
    - "/new"
    - "vanaf nu nog maar 3 dagen op kantoor"
    - "wat wordt mijn vergoeding per week dan?"
    - "verbeter dit: Ik heb de declaratie gister ingedient en de bonnen doorgestuurt"
    - "wat voor fiets heb ik eigenlijk, weet je dat?"
- user: wen
  language: en
  mode: assistant
  messages:
    - "bash one liner to delete .log files older than 14 days under /srv/app. I'm on Debian, and I prefer short answers"
    - "cron that for 3:30 every night"
    - "stick both in a note called log cleanup"
    - "/new"
    - "change the log cleanup note to 30 days"
    - "how do I install ripgrep on my box"
    - "wait did you change it on the server too or only the note?"
- user: baptiste
  language: fr
  mode: strict
  documents:
    Accueil du camping: |
      # Accueil du camping
      Arrivées de 15 h à 20 h, départs avant 11 h.
      Emplacement : 24 € la nuit. Électricité : 5 € la nuit. Chien : 3 € la nuit.
      La piscine est ouverte de 10 h à 19 h.
  messages:
    - "combien pour 4 nuits avec électricité et un chien ?"
    - "Le code de la barrière est 2718."
    - "/new"
    - "La piscine ferme maintenant une heure plus tard."
    - "/new"
    - "horaires de la piscine et code de la barrière ?"
    - "on accepte les chèques-vacances ?"
    - "merci"
- user: marge
  language: en
  mode: assistant
  messages:
    - "I've got plot 23 at the allotments in Ludlow. Sowed broad beans last Saturday, when should I expect them up?"
    - "My neighbour on the next plot, Ken, is going through a divorce so I'm watering his as well. Would a card be too much?"
    - "/new"
    - "What date did the beans go in?"
    - "I shouldn't have told you about Ken's divorce. Forget that please."
    - "yes"
    - "/new"
    - "What do you know about Ken?"
- user: tyrell
  language: en
  mode: assistant
  messages:
    - "owe 2400 on my visa, 0% for now. paying 200 a month, how long til its gone"
    - "make a bills note: rent 1150, phone 55, car insurance 132, visa 200"
    - "/new"
    - "just paid 350 off the visa"
    - "phone dropped to 40, fix the bills note and give me the total"
    - "/new"
    - "whats left on my card"
    - "whats apr actually mean"
- user: jiwoo
  language: ko
  mode: assistant
  messages:
    - "어제 강아지 입양했어! 이름은 보리고 3.2kg이야. 처음에 뭐 사야 돼?"
    - "좋아, 그거 메모로 저장해줘"
    - "/new"
    - "보리 오늘 재보니까 300g 늘었어"
    - "준비물 메모에 발톱깎이도 추가해줘"
    - "/new"
    - "우리 강아지 지금 몇 kg이지? 입양한 날은 언제였고?"
    - "포도 먹여도 돼?"
- user: imogen
  language: en
  mode: assistant
  documents:
    Venue quote: |
      # Quote from Larch Barn
      Hire: £3,200. Dinner: £58 per guest. Corkage: £12 per bottle.
      A 25% deposit on the hire secures the date. Music must end at 23:30.
  messages:
    - "Sam and I have 85 guests for the wedding. what's hire plus dinner at the barn?"
    - "paid the deposit this morning! how much would that have been again, I want to check my bank"
    - "/new"
    - "6 people have said no"
    - "what does dinner come to now?"
    - "draft a note to the venue with the new numbers, mention the deposit's paid"
    - "do they allow fireworks"
- user: valentina
  language: es
  mode: assistant
  messages:
    - "Doy clases de piano en Rosario. Tomás viene los martes a las 18 y Juli los jueves a las 17"
    - "qué pieza fácil le puedo dar a Tomás? tiene 9 y empezó hace un año"
    - "dale, la primera. anotá que le toca esa"
    - "/new"
    - "Juli se pasa a los viernes, misma hora"
    - "/new"
    - "armame el horario de la semana"
    - "qué pieza le tocaba a Tomás? y a Juli?"
- user: pat
  language: en
  mode: strict
  messages:
    - "Room 4 seats 10 and has the projector. Room 6 seats 24 and has no screen."
    - "The fire drill is next Thursday at 10:15."
    - "The projector has been moved to Room 6."
    - "/new"
    - "I need a projector for 15 people, which room?"
    - "What date is the fire drill?"
    - "Who's the first aider on our floor?"
- user: yusuf
  language: en
  mode: assistant
  messages:
    - "Please correct my English: Yesterday I have submitted the application and I attached all document what you asked."
    - "Why not 'have submitted'? My first language is Somali so tenses are hard for me"
    - "It is for a nursing course at Metro College, they said they answer in 10 days from when I applied"
    - "/new"
    - "When should I hear from the college?"
    - "Write a polite message I can use if they don't answer"
    - "Thank you, you are very helpful"
- user: annika
  language: de
  mode: strict
  messages:
    - "Für Kunde Brenner gilt ein Zahlungsziel von 30 Tagen, für alle anderen 14."
    - "Ansprechpartnerin bei Brenner ist Frau Yildiz, Durchwahl 214."
    - "/new"
    - "Wenn ich Brenner heute eine Rechnung stelle, wann ist sie fällig?"
    - "Bei Brenner ist jetzt Herr Pohl zuständig statt Frau Yildiz."
    - "/new"
    - "Wen rufe ich bei Brenner an?"
    - "Welche Durchwahl hat er?"
- user: rob
  language: en
  mode: assistant
  messages:
    - "tiling the bathroom floor, 2.4 by 1.8m. tiles are 30x30, how many with 10% extra"
    - "they come 11 to a box at 27 quid, so?"
    - "/new"
    - "what was the area of my bathroom again? need it for the underfloor heating"
    - "give me the order of jobs and save it"
    - "set a reminder for saturday 8am to pick up the tile cutter"
    - "have you ever tiled anything yourself ha"
- user: oksana
  language: uk
  mode: assistant
  messages:
    - "Я бухгалтерка, живу у Вроцлаві. Син Марко ходить на плавання щосереди о 16:00. Що покласти йому в сумку?"
    - "збережи цей список"
    - "код від його шафки 6142"
    - "/new"
    - "плавання перенесли на пів години пізніше. І забудь код від шафки"
    - "так"
    - "/new"
    - "коли в сина басейн і що брати?"
- user: leah
  language: en
  mode: assistant
  messages:
    - "book club's at mine on the first Wednesday of next month, we're doing Piranesi. 4 discussion questions, no spoilers past halfway"
    - "there's 7 of us. Nadia's vegan and Carol doesn't drink. snacks?"
    - "/new"
    - "oops I mixed them up, it's Carol who's vegan and Nadia who doesn't drink"
    - "write the group reminder with the date and book"
    - "/new"
    - "can I give Nadia the cheese straws?"
    - "who wrote the book we're reading, and what else have they done"
- user: ines
  language: pt
  mode: assistant
  messages:
    - "Sou enfermeira em Coimbra e esta semana faço noites na quinta e na sexta. Dicas para dormir de dia?"
    - "cada noite são 10 horas e pagam mais 4,20 € à hora. quanto dá de extra?"
    - "/new"
    - "troquei a noite de sexta com o Nuno, faço a de sábado"
    - "escreve uma mensagem à chefe a avisar da troca"
    - "/new"
    - "que noites faço esta semana?"
    - "e quando é que tenho férias?"
- user: hugo
  language: en
  mode: assistant
  messages:
    - "I coach the under 11s, Riverside Rovers. won 4-2 yesterday, Ellie got 3 and Max 1. two line match report pls"
    - "start a goals tally note with that"
    - "/new"
    - "found last week's sheet, Max scored 2 and Idris 1 in that one. add to the tally"
    - "who's top scorer?"
    - "excel formula to rank them, goals are in B2:B15"
    - "who did we play yesterday?"
- user: carmen
  language: en
  mode: assistant
  messages:
    - "going to Japan for 12 days in April with my sister Dani, budget is $3000 each not counting flights. what's that per day"
    - "how would you split the days between Tokyo, Kyoto and Osaka"
    - "ok let's do that, save it"
    - "/new"
    - "Dani can't come anymore :( going solo. does my plan still make sense?"
    - "book me a hotel for the Kyoto part"
    - "/new"
    - "remind me who I'm traveling with and what my budget is"
