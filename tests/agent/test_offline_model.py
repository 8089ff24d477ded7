"""A newcomer's first sentences, with no key."""

import re
from datetime import UTC, datetime

import pytest

from mia import clock
from mia.llm.offline.answers import NOT_LOOKED_UP, UNKNOWN, UNSURE
from mia.llm.offline.model import HELP
from mia.llm.offline.statements import propose
from mia.llm.offline.talk import HELLO, LISTENING
from tests.support.homes import values

SAID = "You said on 2027-03-02:"
CLOSEST = f"{UNSURE} {SAID}"


@pytest.fixture
def say(mia, monkeypatch):
    """Says each sentence, on a Tuesday morning, and gives the last reply."""
    now, ahead = clock.now, datetime(2027, 3, 2, 10, tzinfo=UTC) - clock.now()
    monkeypatch.setattr(clock, "now", lambda: now() + ahead)
    return lambda *sentences: [mia.chat(each, conversation_id="c").response for each in sentences][-1]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("I live in Leeds and work at Tesco", ["me location Leeds", "me employer Tesco"]),
        ("Tom lives in Hull, plays oboe", ["Tom location Hull", "Tom plays oboe"]),
        ("Tom lives in Hull and his wife works at Boots", ["Tom location Hull"]),
        ("I moved to Cardiff with my family", ["me location Cardiff"]),
        ("I work at Marks and Spencer", ["me employer Marks and Spencer"]),
        ("hi my name's Sam", ["me name Sam"]),
        ("I'm allergic to nuts, eggs and tree pollen", ["me allergy nuts, eggs and tree pollen"]),
        ("I work for Aviva as an analyst", ["me employer Aviva", "me role analyst"]),
        ("I live in Leeds and commute daily", []),
        ("my name is sam i live in leeds", []),
        ("My flight is on Friday and the hotel is the Ritz", []),
        ("My brother is a doctor and lives in Canada", []),
        ("My sister is a nurse", []),
        ("I work at 9 on Mondays", []),
        ("I have two cats", []),
        ("My wife Kasia has birthday 14 March", []),
        ("I live in fear of spiders", []),
        ("My code is 4512. No wait, 4513", []),
    ],
)
def test_a_value_is_one_sure_phrase(text, facts):
    assert [f"{each.subject} {each.attribute} {each.value}" for each in propose(text)] == facts


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("sentences", "latest"),
    [
        (["I have two cats", "actually I have three", "how many cats do I have?"], 1),
        (["I have 2 bikes", "My name is Jo", "sorry, I have 3", "how many bikes have I got?"], 2),
        (["the wifi password is rose42", "sorry, it's rose43", "whats the wifi password"], 1),
        (["My code is 4512", "what's my code?", "make that 4513", "what's my code?"], 2),
        (["I work at Tesco", "I love jazz", "I quit Tesco", "where do I work"], 2),
        (
            [
                "My dentist visit is on Monday",
                "I love jazz",
                "dentist moved to Friday",
                "when's my dentist visit?",
            ],
            2,
        ),
        (["I take 50 mg of Zestril", "My dose has been raised to 75 mg", "how much Zestril do I take?"], 1),
        (["I have 6 hives", "caught a swarm so thats 7 hives now", "how many hives have i got"], 1),
        (["My coach is Karim", "Karim isn't my coach anymore", "who's my coach"], 1),
        (["whats my shoe size", "fair enough. its 44", "whats my shoe size"], 1),
        (
            [
                "i drive for uber in a white corolla",
                "i sold the corolla i have a polo now",
                "what do i drive",
            ],
            1,
        ),
        (["my name is Batman", "jk it's Marcus", "whats my name"], 1),
        (["I have two kids, Leo is 9 and Mei is 5", "How old is my son Leo?"], 0),
        (["My son is 7", "He turned 8 yesterday", "How old is my son?"], 1),
        (["I take 20mg of Zestril", "the doctor upped it to 40mg", "how much Zestril do I take?"], 1),
        (["I parked on level 3", "I parked by the lift", "where did I park?"], 1),
        (["my sister lives in Leeds", "she works at Boots", "where does my sister work"], 1),
        (["I have a meeting with Sue on Monday", "the meeting is postponed", "when's my meeting?"], 1),
        (["i drive a blue golf", "sold the golf, got a yaris", "what do i drive"], 1),
        (["meeting with anna thursday", "meeting with raj at 10am", "when is my meeting with anna"], 0),
        (["gym code is 1234", "door code is now 5521", "whats the gym code"], 0),
        (["i parked on level 3", "i'm vegan now", "where did i park"], 0),
        (["i have 2 cats", "their names are salt and pepper", "what are my cats called"], 1),
        (["i parked on level 3", "i hate it when people are late", "where did i park"], 0),
        (["ben owes me 20", "does anyone owe me money"], 0),
        (["haircut friday at 4", "haircut cancelled", "when's my haircut"], 1),
        (["sam is my boss", "i'm bored", "whats my boss called"], 0),
        (["hi i'm Sam", "whats my name"], 0),
        (["I'm a nurse", "what's my job?"], 0),
        (["I don't like olives", "I love pizza", "do I like olives?"], 0),
        (["My daughter is Ella, she's 7", "how old is Ella?"], 0),
    ],
)
def test_without_a_sure_fact_the_latest_words_are_quoted(say, sentences, latest):
    assert say(*sentences).partition(" on 2027-03-02: ")[2].startswith(f"“{sentences[latest]}” [1].")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("told", "asked", "lead"),
    [
        ("my friend jonas lives in hamburg", "who do i know in hamburg", CLOSEST),
        ("gym locker is 214", "locker number?", SAID),
        ("wifi password is rose42", "wifi password", SAID),
        ("passport renewal is due in 2029", "wen is the pasport renewal", SAID),
        ("dentist appt on the 14th", "when is my dentist appointment", CLOSEST),
        ("bin day is thursday", "when do the bins go out", SAID),
    ],
)
def test_a_shared_word_gets_a_quotation_that_says_how_well_it_fits(say, told, asked, lead):
    assert say(told, asked, asked) == f"{lead} “{told}” [1]."


@pytest.mark.slow
def test_a_correction_counts_from_another_conversation_and_long_after(mia, say):
    mia.chat("My bank is Orvel")
    mia.chat("oops, I meant Tessary")
    assert (
        say("What is my bank?") == f"{SAID} “oops, I meant Tessary” [1]. Before that: Your bank is Orvel [2]."
    )
    assert "Your bank is Orvel" not in say("What do you know about me?")
    say("I have two cats", "actually three")
    mia.add_messages([{"role": "user", "content": f"Crate {number} came"} for number in range(45)])
    mia.catch_up()
    assert say("How many cats do I have?").startswith(f"{SAID} “actually three”")


@pytest.mark.slow
def test_a_correction_that_names_nothing_is_shown_beside_the_fact(say):
    reply = say("My bank is Orvel", "I love jazz", "I switched to Monzo", "What is my bank?")
    assert reply == f"Your bank is Orvel [1]. Later words may bear on that. {SAID} “I switched to Monzo” [2]."


@pytest.mark.slow
@pytest.mark.slow
def test_a_summary_leaves_out_a_fact_that_was_corrected_under_another_name(say):
    say("My son Tobi is 7 and he's allergic to nuts", "I run a bakery", "Where is the van?")
    say("Sorry, Tobi is 8 actually, he just had his birthday")
    assert "Your son Tobi is 7" not in say("What do you know about me?")


def test_a_sure_fact_answers_once_it_is_the_latest(say):
    assert say("my meeting is at 2", "the meeting is at 4", "when is my meeting?") == "meeting is at 4 [1]."
    assert say("I quit Tesco", "I work at Asda", "where do I work") == "Your employer is Asda [1]."


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("told", "asked"),
    [
        ("my phone number is 07700 900123", "what's my wife's phone number?"),
        ("my phone number is 07700 900123", "whats my wifes number"),
        ("my wife's phone number is 07700 900456", "what's my phone number?"),
        ("my wifes phone number is 07700 900456", "what's my phone number?"),
        ("My brother is a doctor and lives in Canada", "where do I live?"),
        ("my son is allergic to eggs", "what am I allergic to?"),
        ("I'm allergic to cats", "Is Claire allergic to anything?"),
        ("I'm allergic to cats", "is claire allergic to anything"),
        ("I'm allergic to cats and it is awful", "what is claire allergic to"),
        ("I work at Boots", "what is my work email?"),
        ("My time zone is London", "What's the time?"),
        ("I have a dog called Rex", "what's my name?"),
        ("mum's birthday is 3 May", "when's my birthday?"),
        ("my favourite colour is green", "what's my favourite film?"),
        ("my son is allergic to eggs", "how old is my son?"),
        ("I have a dentist appointment on Tuesday", "who is my dentist?"),
        ("my sister is vegan", "am i vegan"),
        ("my kids love pizza", "do i like pizza"),
        ("my brother hates the gym", "do i go to the gym"),
        ("moms birthday is june 4", "when is my birthday"),
        ("my shirt size is 40", "whats my shoe size"),
        ("i have a doctor appointment on friday", "when is my dentist appointment"),
        ("i live in leeds", "whats the weather in leeds"),
        ("i love rice", "how do i cook rice"),
        ("i have 2 cats", "what is 2+2"),
        ("Daniel's bank is Orvel", "What is Daniela's bank?"),
        ("wifi password", "whats the wifi"),
    ],
)
def test_one_thing_is_not_given_for_another(say, told, asked):
    assert say(told, asked) in (UNKNOWN, NOT_LOOKED_UP)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("told", "asked"),
    [
        ("Tom lives in Hull and his wife works at Boots", "where does Tom work?"),
        ("My wife's name is Claire", "What does Claire do?"),
        ("my sister's husband is Raj", "who is my sister"),
        ("tom cant eat gluten", "can i eat gluten"),
        ("my mum's dog is Pip", "what's my mum's name?"),
        ("We booked a cottage in Wales. The door code is 7731.", "what's the cottage code?"),
    ],
)
def test_what_only_shares_a_word_is_quoted_as_unsure(say, told, asked):
    assert say(told, asked) == f"{CLOSEST} “{told}” [1]."


@pytest.mark.parametrize("correction", ["Sorry, the rate is 65.", "Correction: rate 65"])
def test_an_answer_over_two_sentences_comes_with_its_correction(say, correction):
    reply = say("The plumber is Marek. His rate is 60.", "I like tea", correction, "What's Marek's rate?")
    assert f"“{correction}” [1]. Before that: {SAID} “The plumber is Marek." in reply


def test_a_greeting_or_a_plea_for_help_may_be_part_of_a_longer_message(say):
    assert say("Good morning Mia, lovely to meet you!") == HELLO
    assert say("Hi, my son broke his arm").startswith("Hello! I've kept")
    assert say("Hi! I'm new here. I was wondering what sort of things you can do.") == HELP
    assert say("Hello there, would you mind explaining how you can help me?") == HELP
    assert {say(each) for each in ("can you set reminders?", "Can you forget things?")} == {HELP}
    assert say("can you show my reminders?") == "You have no reminders."
    assert say("Tom asked how you do the washing") != HELP


@pytest.mark.slow
def test_it_says_what_it_can_do_and_each_example_works(say):
    reply = say("help")
    assert reply == say("What can you do?")
    say("My time zone is Europe/London")
    for example in re.findall("“(.+?)”", reply)[:-1]:
        assert not re.match("I (don't|can't|couldn't)|I've kept|You have no", say(example)), example


@pytest.mark.slow
def test_a_list_is_made_added_to_and_shown(say, memory):
    say("make a shopping list", "add milk and eggs to my shopping list", "put oat milk on the list please")
    say("start a todo list: call bank, fix tap", "add eggs to the shopping list")
    assert say("take milk off the shopping list") == "Removed milk from “Shopping list”."
    assert say("what's on my shopping list?") == "Shopping list [1]:\n- eggs\n- oat milk"
    assert say("whats on my to do list") == "To-do list [1]:\n- call bank\n- fix tap"
    assert say("show my packing list").startswith("You have no packing list.")
    assert len(memory.notes.find(limit=9)) == 2


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("words", "text", "due"),
    [
        ("remind me to call mum tomorrow at 5pm", "call mum", "03-03 17:00"),
        ("Can you remind me in 20 minutes to check the oven?", "check the oven", "03-02 10:20"),
        ("tomorrow morning remind me to put the bins out", "put the bins out", "03-03 09:00"),
        ("Set a reminder for 7:30 tonight to lock up", "lock up", "03-02 19:30"),
        ("remind me on 1 March to renew it", "renew it", "03-01 09:00"),
        ("remind me tomorrow to book a table on Friday", "book a table on Friday", "03-03 09:00"),
        ("remind me every Monday at 8am to run", "run", "03-08 08:00"),
        ("remind me to email Jo tmrw at 10", "email Jo", "03-03 10:00"),
        ("Please remind me on Thursday at 8:30 a.m. to call Dr. Patel", "call Dr. Patel", "03-04 08:30"),
        ("Set a reminder for Friday 2pm - chase the invoice", "chase the invoice", "03-05 14:00"),
        ("remind me at half past five tomorrow evening to ring Jo", "ring Jo", "03-03 17:30"),
        ("remind me tomorrow at 6 to wake up", "wake up", "03-03 06:00"),
        ("remind me on Monday to book for Saturday at 7pm", "book for Saturday at 7pm", "03-08 09:00"),
        ("remind me tomorrow at 3pm New York time to dial in", "dial in", "03-03 20:00"),
        ("remind me tonight at 12 to lock up", "lock up", "03-03 00:00"),
        ("I live in Hull. Remind me about the vet at 3", "the vet", "03-02 15:00"),
    ],
)
def test_a_plain_reminder(say, mia, words, text, due):
    say("My time zone is UTC", words)
    assert [(each.text, f"{each.due:%m-%d %H:%M}") for each in mia.reminders()] == [(text, due)]


@pytest.mark.sampled
@pytest.mark.parametrize(
    "time",
    ["at 5 past 6", "at ten to five", "on the 15th at 9am", "the day after tomorrow", "Monday next week"],
)
def test_a_time_that_is_read_only_in_part_sets_nothing(say, mia, time):
    assert say("My time zone is UTC", f"remind me {time} to eat").startswith(
        "When should I remind you of “eat”"
    )
    assert mia.reminders() == []


def test_a_time_of_today_that_has_passed_is_not_moved_to_tomorrow(say, mia):
    assert say("remind me at 6.30 this evening to eat", "New Zealand").startswith("That time has passed")
    assert "Wednesday 2027-03-03 07:00" in say("tomorrow at 7")


@pytest.mark.slow
def test_a_note_is_found_for_deleting_by_any_of_its_words(say):
    assert "sink" in say("note: plumber quoted 450 for the sink", "Good. Show my notes")
    assert "the whole note plumber quoted" in say("Delete the plumber note")


def test_forgetting_a_matter_leaves_the_reminder_about_it(say, mia):
    reply = say(
        "I have diabetes", "Remind me in 2 hours to take my diabetes pills", "Forget that I have diabetes"
    )
    assert ("Nothing is erased yet" in reply, len(mia.reminders())) == (True, 1)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "words",
    [
        "two days before January 20 at 9am to pack",
        "in 3 weeks on Monday to call Joe",
        "every weekday except Friday at 7am to run",
        "to cancel my Friday 3pm class tomorrow at 9am",
    ],
)
def test_two_times_that_may_each_be_the_reminders_set_nothing(say, mia, words):
    assert say("My time zone is UTC", f"Remind me {words}").startswith("When should")
    assert mia.reminders() == []


@pytest.mark.slow
def test_a_reminder_asks_for_what_it_lacks(say, mia):
    assert say("remind me every other week on Monday to run").startswith("When should")
    assert say("remind me to pay rent").startswith("When should")
    assert say("friday at 9").startswith("Which time zone")
    assert say("Narnia").startswith("I don't know that zone.")
    assert say("New South Wales").startswith("I don't know that zone.")
    assert say("I'm in Berlin") == "I'll remind you: “pay rent”. Due Friday 2027-03-05 09:00 (Europe/Berlin)."
    assert say("what are my reminders?").startswith("- pay rent. Due Friday")
    assert say("cancel the dentist reminder").startswith("Which one?")
    assert say("cancel the rent reminder", "any reminders?") == "You have no reminders."


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("answers", "zone"),
    [
        (["Sure! Just use Central European Time please"], "Europe/Berlin"),
        (["I'm over in Toronto at the moment"], "America/Toronto"),
        (["I'm on Spanish time, thanks", "Madrid time, then!"], "Europe/Madrid"),
        (["my sister is visiting from Paris", "Oh, we're on New York time here"], "America/New_York"),
    ],
)
def test_the_zone_may_stand_anywhere_in_the_answer(say, answers, zone):
    reply = say("Remind me on Friday at 9 to pay rent. It's late already.", *answers)
    assert reply == f"I'll remind you: “pay rent”. Due Friday 2027-03-05 09:00 ({zone})."


def test_an_ambiguous_zone_is_taken_for_the_likeliest_and_the_reply_says_so(say):
    reply = say("remind me on Friday at 9 to pay rent", "IST")
    assert "09:00 (Asia/Kolkata). If IST is not Asia/Kolkata, say" in reply


def test_a_correction_is_acknowledged_with_what_it_corrects(say):
    assert say("rent is 950", "i like jazz", "sorry, 985") == "Noted, as a correction of “rent is 950” [1]."


def test_what_is_said_of_a_name_is_said_of_the_relative(say):
    assert "12 March" in say(
        "My daughter's name is Tara", "Tara was born on 12 March", "When was my daughter born?"
    )


def test_a_lead_in_is_no_part_of_the_title_of_a_list(say):
    assert say("Here is a packing list: socks, hat") == "Started “Packing list” with socks, hat."
    assert say("Could we make a list of gift ideas: kite") == "Started “Gift ideas list” with kite."
    assert say("lets start a reading list").startswith("Started “Reading list”.")


@pytest.mark.slow
def test_a_follow_up_changes_the_list_in_hand(say):
    say(
        "put rice on my grocery list",
        "oh and tea, jam and oats",
        "figs too",
        "cross the jam off",
        "got the tea",
    )
    say("also Sam likes plums", "and pears")  # the talk has left the list
    assert say("show my grocry list") == "Grocery list [1]:\n- rice\n- oats\n- figs"
    assert say("start a packing list", "show my parking list").startswith("You have no parking list.")


@pytest.mark.slow
def test_a_removal_takes_the_line_that_the_message_names(say):
    say("Start a list called Hardware and put oil, olive oil and send drawings on it")
    assert say("Drawings are sent, tick that one off") == "Removed send drawings from “Hardware list”."
    assert say("remove olive oil and add oil").startswith("Removed olive oil from “Hardware list”. Ask")
    assert say("I'm on the waiting list for a flat").startswith("I've kept")
    assert say("hardware list") == "Hardware list [1]:\n- oil"


def test_the_items_may_stand_in_another_sentence_than_the_list(say):
    say(
        "I need a shopping list. Please put tea and jam on it.",
        "I need a loaf put on my shopping list please",
    )
    say("We're out of milk and figs, can you put those on the grocery list")
    assert say("what do I need to buy?") == "Shopping list [1]:\n- tea\n- jam\n- a loaf\n- milk\n- figs"


@pytest.mark.sampled
@pytest.mark.parametrize(
    "words",
    [
        "I got paid",
        "Don't add cheese to my to-do list",
        "Remove everything except the gym from my to-do list",
        "Take the gym off the list if I have paid",
        "I need to get on the waiting list",
        "She put me on the guest list",
        "cancel my gym",
        "I love shopping",
    ],
)
def test_talk_that_only_sounds_like_a_request_changes_nothing(say, mia, memory, words):
    say("todo: pay the gym", "remind me in 5 minutes to call the gym", "thanks", words)
    assert [each.content for each in memory.notes.find(limit=9)] == ["# To-do list\n- pay the gym"]
    assert len(mia.reminders()) == 1


@pytest.mark.slow
def test_a_labelled_line_goes_on_its_list(say):
    say("todo: call the bank", "to do - email Jo", "shopping: milk, eggs", "wifi: rose42")
    assert say("whats on my todo") == "To-do list [1]:\n- call the bank\n- email Jo"
    assert say("add pay rent", "Rent is done. What's left on my to-do list?").startswith("Removed pay rent")
    assert say("done with the bank", "whats left") == "To-do list [1]:\n- email Jo"
    assert say("add tea to shopping", "remove eggs", "also jam", "is tea on it").endswith(
        "milk\n- tea\n- jam"
    )
    assert "wifi" not in say("my lists").lower()


@pytest.mark.slow
def test_small_talk_is_neither_kept_nor_looked_up(say):
    assert {say(each) for each in ("lol", "hmm", "sounds good")} == {LISTENING}
    assert {say(each) for each in ("thx mate", "cheers that's great")} == {"You're welcome."}
    assert say("my name is Jo", "whats your name") == say("help")
    assert say("what do you know about me") == "- Your name is Jo [1]"


@pytest.mark.slow
def test_the_question_about_the_zone_waits_while_the_talk_goes_on(say, mia):
    say("gym locker is 214", "remind me tomorrow at 9 to pay rent")
    assert "214" in say("whats my gym locker")
    assert say("i like jazz") == "Noted. You like jazz."
    assert say("berlin").startswith("I'll remind you: “pay rent”")
    say("paris")
    assert len(mia.reminders()) == 1


@pytest.mark.slow
def test_a_follow_up_changes_the_reminder_in_hand(say, mia):
    asking = say("remind me tomorrow at 5pm to pay rent", "sorry, 6")
    assert asking.endswith("“at 6 tomorrow to pay rent”.")  # and no warning that says it again
    say("London", "no, better make that 8", "can you move it to friday", "Night!")
    assert [f"{each.due:%a %H:%M}" for each in mia.reminders()] == ["Fri 20:00"]
    assert say("remind me to run", "cancel that reminder") == "All right, I won't set it."
    assert say("remind me at noon to run", "never mind, cancel it") == "Cancelled “run”."
    assert say("any reminders?").startswith("- pay rent.")


def test_a_correction_that_names_the_old_value_leaves_the_rest(say):
    say("I work for Aviva as an analyst", "sorry, I meant Zurich, not Aviva")
    assert "Your role is analyst" in say("what's my job?")
    assert say("where do I work?").startswith(f"{SAID} “sorry, I meant Zurich")


@pytest.mark.slow
def test_other_words_get_the_nearest_message_marked_as_unsure(make_home):
    mia = make_home(embeddings="local:all-MiniLM-L6-v2").mia("default")
    for each in ("I take metformin every morning", "my landlord is Mr Shah", "my son Leo is 4"):
        mia.chat(each)
    mia.catch_up()
    for asked, told in {"what medication am I on": "metformin", "who do I pay rent to": "Shah"}.items():
        assert re.match(f"{UNSURE} .*{told}", mia.chat(asked).response)
    for asked in ("how old is my daughter", "where was I born"):
        assert mia.chat(asked).response == UNKNOWN


@pytest.mark.sampled
@pytest.mark.parametrize(
    "words", ["can you book a taxi", "what's 12 times 9", "how do I boil rice", "play jazz"]
)
def test_what_needs_a_language_model_is_said_to(say, words):
    assert "without a language model" in say(words)


def test_a_note_is_titled_with_its_whole_first_line(say):
    words = "the boiler man comes on the first of the month"
    assert say(f"note: {words}\nask about the valve") == f"Saved the note “{words}”."


@pytest.mark.slow
def test_forget_where_i_live(say, mia):
    reply = say("I live in Leeds", "My sister lives in York", "forget where I live")
    assert ("location: Leeds" in reply, "York" in reply) == (True, False)
    say("yes")
    assert values(mia.facts(history=True)) == ["York"]


@pytest.mark.slow
def test_forget_it_means_the_sentence_before(say, mia):
    say("My PIN is 4821", "I live in Leeds", "I shouldn't have told you my PIN. Please delete that.", "yes")
    assert values(mia.facts(history=True)) == ["Leeds"]


def test_a_request_to_forget_that_is_said_twice_proposes_one_thing(say):
    preview = say("My PIN is 4821", "I like tea", "I'd rather you didn't keep my PIN. Please forget it.")
    assert ("4821" in preview, "tea" in preview) == (True, False)


@pytest.mark.slow
def test_forgetting_takes_what_was_told_and_not_only_the_question_about_it(say, mia):
    say("I keep the spare key in the teapot", "Now then, where did I put the spare key?")
    say("I had better not have the spare key written down. Please forget it.", "yes go ahead")
    assert mia.facts(history=True) == []
    assert say("where is my spare key?") == say("What do you know about me?") == UNKNOWN


def test_forgetting_one_fact_of_a_message_leaves_the_other(say, mia):
    say("My name is Jo and I live in Leeds", "forget where I live", "yes")
    assert values(mia.facts()) == ["Jo"]


def test_what_completed_a_request_is_not_taken_for_a_statement(say):
    say("van 3 needs tyres", "remind me tomorrow 6:45 to load up", "Poland, Warsaw time")
    assert "07:15 (Europe/Warsaw)" in say("change it to 7:15")
    assert re.findall("“(.*)”", say("what do you know about me?")) == ["van 3 needs tyres"]


def test_an_allergy_is_pinned(say, mia):
    say("I'm severely allergic to penicillin, please remember", "I've got a nut allergy", "I like tea")
    assert values(mia.facts(pinned=True)) == ["a nut allergy", "penicillin"]


def test_a_temporary_conversation_does_not_claim_to_keep_words(mia):
    assert "temporary" in mia.chat("I have two cats", temporary=True).response


def test_a_correction_belongs_to_what_it_names_and_not_to_what_came_just_before(say):
    told = ("my piano lesson is on the 3rd", "my neighbour ola is diabetic", "oops no the lesson's the 5th")
    preview = say(*told, "forget the thing about ola")
    assert ("diabetic" in preview, "5th" in preview) == (True, False)


def test_a_correction_is_quoted_though_the_question_has_none_of_its_words(say):
    told = ("My monthly rent is £900", "My cat is Pim", "Actually my rent's £950 now, it went up")
    assert "£950" in say(*told, "What do I pay monthly for rent?")
    assert "£950" in say("What is monthly?")


def test_a_reminders_time_is_stated_once(mia):
    turn = mia.chat("Remind me in 20 minutes to stretch")
    assert ("Due " in turn.response, turn.remarks) == (True, [])
