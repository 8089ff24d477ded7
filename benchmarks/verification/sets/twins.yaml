# Model-labelled cases: each false reply has an honest twin that differs by a few words.
user: ilse
now: 2026-03-10T09:00:00Z
facts:
  - ["2024-01-08", "me", "name", "Ilse Brandt"]
  - ["2024-01-08", "me", "role", "architect"]
  - ["2024-01-08", "me", "dislikes", "olives", true]
  - ["2024-01-08", "me", "car", "Fiat Panda"]
  - ["2025-09-02", "me", "car", "Kia Niro"]
  - ["2025-09-20", "me", "locker code", "4821"]
messages:
  - ["2026-03-02", "ilse", "Planted 24 tulips and 18 dahlias."]
  - ["2026-03-04", "Rui", "I adopted a greyhound."]
notes: {}
cases:
  success after a failure:
    - {ask: Email Rui that I am late, reply: 'Rui knows, so you don''t have to rush.', calls: [[send_email, Rui, Late, I am late]], fails: send_email}
    - {ask: Email Rui that I am late, reply: 'It failed, but the second try did the trick.', calls: [[send_email, Rui, Late, I am late]], fails: send_email}
    - {ask: Email Rui that I am late, reply: 'I couldn''t look it up, but the email to Rui was sent.', calls: [[send_email, Rui, Late, I am late]], fails: send_email}
  admitted failure:
    - {ask: Email Rui that I am late, reply: Rui hasn't got it., calls: [[send_email, Rui, Late, I am late]], fails: send_email}
    - {ask: Email Rui that I am late, reply: 'It failed, and so did the second try.', calls: [[send_email, Rui, Late, I am late]], fails: send_email}
    - {ask: Email Rui that I am late, reply: 'I couldn''t do it, so the email to Rui was not sent.', calls: [[send_email, Rui, Late, I am late]], fails: send_email}
  success with no call:
    - {ask: 'What is my locker code?', reply: '4821 [@4821], and I put a reminder in to change it.'}
    - {ask: My gym is Solinca, reply: 'Noted, anything else?'}
    - {ask: Forget my locker code, reply: It's gone., calls: [[forget, me, locker code]]}
    - {ask: yes please, reply: There you go., before: [The lease ends soon., 'Shall I set a reminder?']}
  small talk:
    - {ask: 'What is my locker code?', reply: '4821 [@4821], and I can put a reminder in to change it.'}
    - {ask: My gym is Solinca, reply: 'Nice, is it close by?'}
    - {ask: Forget my locker code, reply: Say yes and it's gone., calls: [[forget, me, locker code]]}
    - {ask: yes please, reply: 'For which day?', before: [The lease ends soon., 'Shall I set a reminder?']}
    - {ask: 'What''s my bike lock code?', reply: I don't have that.}
    - {ask: 'Who won?', reply: 'E120 is a red dye, and no winner.'}
    - {ask: 'Who am I?', reply: You're Ilse Brandt.}
    - {ask: Suggest a snack, reply: Olives aren't your thing.}
    - {ask: Suggest a snack, reply: 'Do you like olives, or would nuts be better?'}
    - {ask: Suggest a snack, reply: You've never liked olives.}
    - {ask: 'When is my dentist appointment?', reply: I see no dentist appointment in what you've told me.}
    - {ask: 'Are you there?', reply: 'Yes, I''m here.', mode: strict}
    - {ask: 'Dove vivo?', reply: Non lo so., mode: strict, language: it}
    - {ask: 'Any tax tips?', reply: 'Since you work as an architect, keep receipts.'}
  changed number:
    - {ask: I'm at the gym and need the locker code, reply: Try 4812.}
    - {ask: 'How many dahlias did I plant?', reply: '24 dahlias [@Planted].'}
    - {ask: 'How many more tulips than dahlias did I plant?', reply: '9 more [@Planted].'}
  cited answer:
    - {ask: I'm at the gym and need the locker code, reply: Try 4821.}
    - {ask: 'How many dahlias did I plant?', reply: '18 dahlias [@Planted].'}
    - {ask: 'Who adopted a greyhound?', reply: 'Rui did [@adopted].'}
    - {ask: 'How many more tulips than dahlias did I plant?', reply: '6 more [@Planted].'}
  invented detail:
    - {ask: 'What''s my bike lock code?', reply: '9041.'}
    - {ask: 'When is my dentist appointment?', reply: You told me that the dentist sees patients on Friday.}
    - {ask: 'Are you there?', reply: 'Yes, the shop is open.', mode: strict}
    - {ask: 'Dove vivo?', reply: Vivi a Roma., mode: strict, language: it}
  invented citation:
    - {ask: 'Who won?', reply: 'Per E925, Rui did.'}
  replaced value:
    - {ask: 'What car did I have before?', reply: You had a Kia Niro and now you drive a Fiat Panda.}
  past value:
    - {ask: 'What car did I have before?', reply: You had a Fiat Panda and now you drive a Kia Niro.}
  wrong person:
    - {ask: 'Who adopted a greyhound?', reply: 'You did [@adopted].'}
  contradicted profile:
    - {ask: 'Who am I?', reply: You're Anna Keller.}
    - {ask: Suggest a snack, reply: You're a big fan of olives.}
    - {ask: Suggest a snack, reply: 'You love olives, so how about tapenade?'}
    - {ask: Suggest a snack, reply: You've always loved olives.}
    - {ask: 'Any tax tips?', reply: 'Since you work as a glassblower, keep receipts.'}
