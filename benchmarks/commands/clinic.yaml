# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  medicine: [metformin, lisinopril, {value: atorvastatin, synonyms: [Lipitor]}, {value: levothyroxine, synonyms: [Synthroid]}, amlodipine, omeprazole,
    {value: sertraline, synonyms: [Zoloft]}, gabapentin, warfarin, prednisone, losartan, albuterol inhaler, insulin glargine, insulin lispro,
    folic acid, potassium chloride, hydrocortisone cream, Cold and Flu Relief, Itch No More, Stop Smoking Patches, Once a Day Allergy]
  weekday: {values: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday], closed: true}
  recipient: [Miriam Adler, Graham Leigh, Sunita Kapoor, Alan Brooks, Teresa Brooks, Carol Jensen, Carol Mbeki, Philip Rhodes, Noreen Sheehan,
    Esteban Fuentes, Claire Baird, {value: pharmacist, synonyms: [chemist]}, {value: billing department, synonyms: [accounts]},
    insurance desk, delivery team, compounding lab]
  days: {type: number, min: 1, max: 180}
  time: {type: time}
  prescription: {type: code, pattern: '\d{5}'}
examples:
  refill:
    - hi I'm calling because I need a refill of my [medicine:metformin]
    - I'm almost out of my [medicine:lisinopril] and I'd like to get it refilled please
    - yes hello could you refill my [medicine:Lipitor=atorvastatin] for [days:ninety=90] days
    - I was wondering if I could get some more [medicine:omeprazole] because I only have two left
    - I'd like to order a [days:thirty=30] day supply of my [medicine:sertraline]
    - good morning I need to renew my prescription for [medicine:levothyroxine]
    - so I have the bottle here and I want to refill prescription number [prescription:48213]
    - I'm going away soon so I need [days:60] days of my [medicine:warfarin]
    - I need my [medicine:amlodipine] and my [medicine:losartan] refilled if that's all right
    - um I'd just like to get a refill please
    - my [medicine:albuterol inhaler] is nearly empty so can you refill it for me
    - I'm ringing to reorder the [medicine:gabapentin] that I take for my back
    - please refill my prescription the number is [prescription:seven two nine zero four=72904]
    - I want to get another [days:fourteen=14] days of [medicine:prednisone] please
  book_appointment:
    - hello I'd like to make an appointment for [weekday:Monday] if you have anything
    - I was hoping to book an appointment on [weekday:Thursday] at [time:ten a m=10:00]
    - I'm off work on [weekday:Friday] so could I come in and see someone then
    - hi there I need to schedule an appointment please
    - can you fit me in on [weekday:Tuesday] at [time:2:30 pm=14:30]
    - my daughter says I ought to be seen so I want to book a visit for [weekday:Wednesday]
    - I'm calling to set up an appointment for [weekday:Saturday] at [time:nine fifteen a m=09:15]
    - well I'd like to come in on [weekday:Monday] for a consultation
    - I need an appointment and [weekday:Thursday] would suit me best
    - could you book me in at [time:4 pm=16:00] on [weekday:Wednesday] please
    - yes I want to get an appointment at [time:eleven a m=11:00]
  cancel_appointment:
    - I'm sorry but I need to cancel my appointment on [weekday:Tuesday]
    - hi I'm calling to cancel my appointment
    - something has come up so please cancel my [weekday:Friday] appointment
    - I can't make it on [weekday:Monday] so I'd like to cancel
    - could you take me off the schedule for [weekday:Thursday] please
    - I have an appointment on [weekday:Wednesday] and I want to cancel it
    - I'm feeling a lot better so I don't need my appointment any more
    - hello yes I have to call off my visit on [weekday:Saturday]
    - I was wondering if you could cancel the booking I made for [weekday:Tuesday]
    - my car is in the garage so I'll have to cancel [weekday:Friday]
  transfer:
    - hi could I speak to [recipient:Miriam Adler] please
    - I'd like to talk to the [recipient:pharmacist] if that's possible
    - I have a question about a charge so can you put me through to the [recipient:billing department]
    - yes I'm trying to reach [recipient:Graham Leigh]
    - I was hoping you could transfer me to [recipient:Sunita Kapoor]
    - I got a letter last week and I need to speak with the [recipient:insurance desk]
    - please connect me to the [recipient:delivery team]
    - I'm returning a call and I'd like to talk to [recipient:Alan Brooks]
    - good afternoon can you get me [recipient:accounts=billing department] please
    - look I just want to speak to a real person
    - I need to have a word with [recipient:Carol Jensen] about my mother
    - would you transfer my call to the [recipient:compounding lab]
  refill_status:
    - hi I'm just calling to see if my [medicine:metformin] is ready
    - I was wondering whether my prescription is ready to pick up yet
    - I ordered my [medicine:losartan] a few days ago and I'd like to know if it's ready
    - can you check the status of prescription [prescription:30571] for me
    - hello is my [medicine:Synthroid=levothyroxine] ready for collection
    - I haven't heard anything so has my [medicine:gabapentin] been filled yet
    - I'd like to know when my [medicine:insulin glargine] will be ready
    - I'm checking on my order the number is [prescription:six one eight four two=61842]
    - before I drive over can you tell me if the [medicine:folic acid] has come in
    - I want to find out what's happening with my [medicine:warfarin] refill
  medicine_price:
    - I'd like to know how much my [medicine:atorvastatin] is going to cost
    - hi can you tell me the price of [medicine:omeprazole]
    - I was wondering what you charge for [medicine:hydrocortisone cream]
    - money's a bit tight so how much is the [medicine:insulin lispro]
    - I'm calling to ask what [medicine:Zoloft=sertraline] costs
    - how much would I have to pay for my [medicine:amlodipine]
    - I just want to check the price of the [medicine:albuterol inhaler] before I order
    - hello what does [medicine:potassium chloride] cost these days
    - could you tell me how much my prescription will be
    - I need to find out the cost of [medicine:prednisone] please
  opening_hours:
    - hi I was just wondering what time you open on [weekday:Saturday]
    - could you tell me what your opening hours are
    - I finish work quite late so what time do you close on [weekday:Thursday]
    - I'm calling to ask if you're open on [weekday:Monday]
    - hello how late are you open
    - I'd like to know your hours for [weekday:Friday] please
    - I wanted to check when the pharmacy closes
    - are you open on [weekday:Wednesday] because I'd like to drop by
    - sorry to bother you but when do you open
    - I need to know what hours you keep on [weekday:Tuesday]
  confirm: ["yes", yes that's right, yes I think that is all correct, that's the one I meant, yeah that would be great thank you,
    that's correct, yes please go ahead with that, uh huh that's it, okay that sounds fine to me, you've got it, sure that works]
  deny: ["no", no that's not right, no I'm sorry that's not what I asked for, I think you've got that wrong, no that isn't the one,
    nope, no I don't want that, oh no that's incorrect, no I didn't say that, no that won't work for me]
  goodbye: [goodbye, okay thank you bye, that's all I needed thanks goodbye, I think that's everything so bye now, thanks for your help have a good day,
    all right I'll let you go bye, bye bye, I'm all done thank you, that will be all for today, I'm going to hang up now]
  none: [hang on I'm just looking for my glasses, sorry the dog is barking, I've been coming to you for twenty years, turn that television down Harold,
    I'd like to order a large pizza, it's been raining here all week, is this the library, my grandson set up this phone for me,
    I want to apply for a job, oh where did I put that pen]
cases:
  plain:
    - hi I'm calling because I need a refill of my losartan => refill medicine=losartan
    - I'd like to make an appointment for Thursday, please. => book_appointment weekday=Thursday
    - I'm sorry but I have to cancel my appointment on Monday => cancel_appointment weekday=Monday
    - hello could I speak to Noreen Sheehan please => transfer recipient=Noreen Sheehan
    - I'm just calling to see whether my sertraline is ready. => refill_status medicine=sertraline
    - I'd like to know how much the gabapentin costs => medicine_price medicine=gabapentin
    - I was wondering what time you close on Friday => opening_hours weekday=Friday
    - Yes, that's right, thank you. => confirm
    - no I'm sorry that's not the one => deny
    - okay that's all I needed bye now => goodbye
    - I'm nearly out of my folic acid, so I'd like to get it refilled. => refill medicine=folic acid
    - I was hoping to book a visit on Tuesday at three p m => book_appointment weekday=Tuesday, time=15:00
    - something's come up at work so please cancel my Wednesday appointment => cancel_appointment weekday=Wednesday
    - Good morning, I'm trying to reach Esteban Fuentes. => transfer recipient=Esteban Fuentes
    - I'd like to check the status of prescription 52906 => refill_status prescription=52906
    - hi there what do you charge for lisinopril => medicine_price medicine=lisinopril
    - Hello, are you open on Saturday? => opening_hours weekday=Saturday
    - yeah that sounds fine go ahead => confirm
    - oh no I think you've got that all wrong => deny
    - Thanks very much for your help. Goodbye. => goodbye
    - I'd like to order a sixty day supply of my amlodipine please => refill days=60, medicine=amlodipine
    - I need to schedule an appointment and Friday would be best => book_appointment weekday=Friday
    - I can't make it on Saturday, so I need to cancel. => cancel_appointment weekday=Saturday
    - I have a question about my coverage so please put me through to the insurance desk => transfer recipient=insurance desk
    - I ordered my warfarin last week and I want to know if it's ready => refill_status medicine=warfarin
    - I need to renew my Synthroid prescription, please. => refill medicine=levothyroxine
    - I've got the label here and I'd like to refill number eight three one five seven => refill prescription=83157
    - hi I'd like to come in for an appointment => book_appointment
    - I'd like to know what your hours are on Wednesday. => opening_hours weekday=Wednesday
    - I need my metformin and my omeprazole refilled please => refill medicine=metformin, medicine=omeprazole
    - I want to talk to Claire Baird if she's around => transfer recipient=Claire Baird
    - I'm calling to ask the price of the insulin glargine. => medicine_price medicine=insulin glargine
    - good afternoon I want to cancel the appointment I made => cancel_appointment
    - um yes so I need some more prednisone please => refill medicine=prednisone
    - Has my hydrocortisone cream come in yet? => refill_status medicine=hydrocortisone cream
    - I took my last tablet this morning and I don't want to miss a dose so please send through another lot of lisinopril => refill medicine=lisinopril
    - oh hello dear I'm after a repeat of my atorvastatin => refill medicine=atorvastatin
    - My doctor told me to stay on the metformin, so I'd like you to top up my supply. => refill medicine=metformin
    - we're off to visit my son and I'd like to stock up with forty five days of levothyroxine => refill days=45, medicine=levothyroxine
    - I can't find my albuterol inhaler anywhere so I need you to get another one ready for me => refill medicine=albuterol inhaler
    - I haven't been feeling myself lately, and I'd like you to pencil me in for Wednesday. => book_appointment weekday=Wednesday
    - my neighbour can drive me over so put me down for Monday at nine a m => book_appointment weekday=Monday, time=09:00
    - I'm looking to arrange a time to be seen on Saturday => book_appointment weekday=Saturday
    - It's been ages since my last checkup, so let's reserve a slot on Thursday at 1:30 p.m. => book_appointment weekday=Thursday, time=13:30
    - I hate to do this but my sister's been taken ill so scrap my Thursday appointment => cancel_appointment weekday=Thursday
    - I won't be coming on Tuesday after all so you can give my slot to somebody else => cancel_appointment weekday=Tuesday
    - I've double-booked myself, I'm afraid, and I'd like my Friday visit cancelled. => cancel_appointment weekday=Friday
    - I've been going round in circles here so just patch me through to the pharmacist => transfer recipient=pharmacist
    - I don't understand this statement you sent me and I need to get hold of the billing department => transfer recipient=billing department
    - She was ever so helpful last time, so I'd love a quick chat with Teresa Brooks. => transfer recipient=Teresa Brooks
    - hi it's about a parcel that never turned up so pass me over to the delivery team => transfer recipient=delivery team
    - I don't want to make the trip for nothing so tell me whether my amlodipine is waiting for me => refill_status medicine=amlodipine
    - I'm chasing up the omeprazole I ordered to see how it's coming along. => refill_status medicine=omeprazole
    - I'd like an update on where things stand with prescription 17640 => refill_status prescription=17640
    - I'm on a pension you see so I need to know what the losartan will set me back => medicine_price medicine=losartan
    - I'm shopping around a bit, so give me a quote for Lipitor. => medicine_price medicine=atorvastatin
    - I've lost my insurance and I'm curious how expensive the warfarin is => medicine_price medicine=warfarin
    - I have to take the bus so I need to know how early your doors open on Tuesday => opening_hours weekday=Tuesday
    - I can never remember when you shut on a Thursday, so remind me, please. => opening_hours weekday=Thursday
    - I'm new to the area and I'm trying to find out your business hours => opening_hours
    - yes that's exactly what I'm after => confirm
    - Oh, lovely, yes, that'll do nicely. => confirm
    - that's right you've understood me perfectly => confirm
    - no no you've misheard me there => deny
    - No, dear, that's not it at all. => deny
    - I'm afraid that's wrong => deny
    - well you've been very kind take care now bye => goodbye
    - I'd better run, there's someone at the door. Bye! => goodbye
    - nothing else today thanks so long => goodbye
    - sorry to trouble you I know you're busy but my gabapentin needs refilling => refill medicine=gabapentin
  polite-question:
    - would it be possible to get my sertraline refilled => refill medicine=sertraline
    - Do you think you could fit me in on Friday? => book_appointment weekday=Friday
    - would you mind cancelling my appointment on Thursday => cancel_appointment weekday=Thursday
    - is there any way I could talk to Philip Rhodes => transfer recipient=Philip Rhodes
    - Could I trouble you for a refill of my potassium chloride? => refill medicine=potassium chloride
    - might I book an appointment for Monday at eleven thirty a m => book_appointment weekday=Monday, time=11:30
    - would you be kind enough to check if my losartan is ready => refill_status medicine=losartan
    - May I ask how much the folic acid costs? => medicine_price medicine=folic acid
    - do you happen to know what time you close on Monday => opening_hours weekday=Monday
    - any chance you could put me through to the compounding lab => transfer recipient=compounding lab
    - Am I able to order 30 days of lisinopril over the phone, please? => refill days=30, medicine=lisinopril
    - will you please cancel my Saturday visit for me => cancel_appointment weekday=Saturday
  near-domain:
    - I'd like to dispose of some old warfarin I found in the cupboard => none
    - I want to return the omeprazole I bought for a refund. => none
    - I'd like to donate my unused insulin glargine => none
    - I need to report a side effect from the sertraline => none
    - I want to know how to clean my albuterol inhaler. => none
    - please add prednisone to my list of allergies => none
    - I need the label on my metformin printed in larger type => none
    - I'd like to leave a five-star review for Miriam Adler. => none
    - I want to send some flowers to Sunita Kapoor => none
    - I'd like to apply for a job on the delivery team => none
    - I need a receipt for last year's gabapentin for my taxes. => none
    - please take the lisinopril off my record => none
    - I'm coming to repair your shop window on Tuesday => none
    - I'd like to crush my atorvastatin and mix it with yoghurt. => none
    - I need to refill my propane tank => none
    - I'd like to book a taxi to the airport => none
    - I'm calling to cancel my newspaper subscription. => none
    - I need to renew my passport => none
    - I want to transfer some money to my savings => none
    - I'd like to book a table for dinner on Friday. => none
    - could you connect my printer to the wifi => none
    - I want to cancel my loyalty card => none
    - I was wondering if you could check my lottery numbers. => none
    - I'd like to schedule a carpet cleaning for Monday => none
    - I was in hospital for ten days => none
    - My cruise lasts 21 days. => none
    - I need thirty days to pay my bill => none
    - my zip code is 60614 => none
    - I usually have my breakfast at 8 a.m. => none
    - I've had this cough for fourteen days now => none
  sound:
    - I need a refill of my met foreman please => refill medicine=metformin
    - I'd like to get my lie sin o pril refilled. => refill medicine=lisinopril
    - hi could you refill my a tore va statin => refill medicine=atorvastatin
    - I'm calling to reorder my am low dipping => refill medicine=amlodipine
    - I need some more oh mep razole, please. => refill medicine=omeprazole
    - I was wondering if my sir trallin is ready => refill_status medicine=sertraline
    - how much would I pay for gabba pentin => medicine_price medicine=gabapentin
    - I'd like to renew my war farin prescription. => refill medicine=warfarin
    - can you tell me the price of pred nizone => medicine_price medicine=prednisone
    - has my low sartin been filled yet => refill_status medicine=losartan
    - I need to refill my foe lick acid. => refill medicine=folic acid
    - I'd like to speak to graeme lee please => transfer recipient=Graham Leigh
    - could you put me through to phillip roads => transfer recipient=Philip Rhodes
    - I'm trying to reach Clare Bared. => transfer recipient=Claire Baird
    - I need to talk to allen brookes => transfer recipient=Alan Brooks
    - please transfer me to soon eat a kapoor => transfer recipient=Sunita Kapoor
    - Could I speak with Norene Shee Han? => transfer recipient=Noreen Sheehan
    - I'd like to talk to the farm assist => transfer recipient=pharmacist
    - I want to make an appointment for wends day => book_appointment weekday=Wednesday
    - I need to cancel my appointment on fry day. => cancel_appointment weekday=Friday
  unknown-name:
    - I need a refill of my amoxicillin please => refill medicine=amoxicillin
    - I'd like to get my furosemide refilled. => refill medicine=furosemide
    - hi I'm calling to reorder my insulin detemir => refill medicine=insulin detemir
    - could you refill my potassium citrate => refill medicine=potassium citrate
    - I need some more valproic acid, please. => refill medicine=valproic acid
    - I was wondering if my clotrimazole cream is ready => refill_status medicine=clotrimazole cream
    - can you tell me the price of ibuprofen => medicine_price medicine=ibuprofen
    - How much would I have to pay for my budesonide inhaler? => medicine_price medicine=budesonide inhaler
    - I'd like a thirty day supply of my tamsulosin => refill days=30, medicine=tamsulosin
    - has my clopidogrel been filled yet => refill_status medicine=clopidogrel
    - I'd like to speak to Miriam Costello, please. => transfer recipient=Miriam Costello
    - I'm trying to reach Jonathan Brooks => transfer recipient=Jonathan Brooks
    - could you put me through to Carol Whitaker => transfer recipient=Carol Whitaker
    - I need to talk to Deepak Kapoor. => transfer recipient=Deepak Kapoor
    - please connect me to Walter Higgins => transfer recipient=Walter Higgins
    - I was hoping to speak with Philip Anderson => transfer recipient=Philip Anderson
    - Can you transfer me to the radiology department? => transfer recipient=radiology department
    - I want to talk to Rosalind Fuentes => transfer recipient=Rosalind Fuentes
    - hi could I speak to Bianca Moretti => transfer recipient=Bianca Moretti
    - I need to get my montelukast refilled. => refill medicine=montelukast
  partial-name:
    - hi I'd like to speak to Miriam please => transfer recipient=Miriam Adler
    - Could you put me through to Carol? => transfer recipient=?
    - I need to talk to billing => transfer recipient=billing department
    - I'm trying to reach Esteban => transfer recipient=Esteban Fuentes
    - I need a refill of my insulin. => refill medicine=?
    - I'd like to get my inhaler refilled => refill medicine=albuterol inhaler
    - I was wondering if my hydrocortisone is ready => refill_status medicine=hydrocortisone cream
    - How much does the potassium cost? => medicine_price medicine=potassium chloride
    - please transfer me to Brooks => transfer recipient=?
    - I want to reorder my glargine => refill medicine=insulin glargine
  keyword-sound:
    - I'd like to re phil my metformin => refill medicine=metformin
    - I need to counsel my appointment on Tuesday. => cancel_appointment weekday=Tuesday
    - I want to make an a point meant for Friday => book_appointment weekday=Friday
    - what time do you clothes on Saturday => opening_hours weekday=Saturday
    - Can you tell me the prize of warfarin? => medicine_price medicine=warfarin
    - please put me threw to Graham Leigh => transfer recipient=Graham Leigh
    - okay thanks good buy => goodbye
    - Yes, that's write. => confirm
  list:
    - I'd like an appointment on Tuesday @0.88 | I'd like an appointment on Thursday @0.06 => book_appointment weekday=Tuesday
    - I need to cancel my Monday appointment. @0.9 | I need to schedule my Monday appointment. @0.02 => cancel_appointment weekday=Monday
    - I need a reef ill of my leave oh thigh rocks in | I need a refill of my levothyroxine => refill medicine=levothyroxine
    - can I speak to carol and becky | can I speak to carol mbeki => transfer recipient=Carol Mbeki
    - I want 15 days of prednisone. @-0.5 | I want 50 days of prednisone. @-5.9 => refill days=15, medicine=prednisone
    - no that's not correct @0.91 | so that's correct @0.03 => deny
    - is my losartan refill ready @0.89 | is my losartan refilled @0.07 => refill_status medicine=losartan
    - Please don't refill my warfarin. @0.92 | Please do refill my warfarin. @0.04 => none or deny
    - how much is the sir trolling @0.46 | how much is the sertraline @0.43 => medicine_price medicine=sertraline
    - yes that's fine | yes that's mine | yes that's nine => confirm
    - What are your ours on Monday? | What are your hours on Monday? => opening_hours weekday=Monday
    - I'm trying to reach the building department @-1.1 | I'm trying to reach the billing department @-1.3 => transfer recipient=billing department
  negation:
    - I don't need a refill of my metformin => none or deny
    - Please don't cancel my appointment on Friday. => none or deny
    - I do not want to be transferred to the billing department => none or deny
    - I've still got plenty so there's no need to reorder the lisinopril => none or deny
    - I'm not looking to book an appointment on Monday. => none or deny
    - I never asked you to refill the gabapentin => none or deny
    - whatever you do don't put me through to Alan Brooks => none or deny
    - Wait, don't hang up, I'm not done. => none or deny
    - I don't think that's correct => none or deny
    - no that doesn't sound fine to me => none or deny
    - Please don't go ahead with that. => none or deny
    - I'd like an appointment on Tuesday not Thursday => book_appointment weekday=Tuesday
    - I need a refill of the losartan not the lisinopril => refill medicine=losartan
    - I want to speak to Teresa Brooks, not Alan Brooks. => transfer recipient=Teresa Brooks
    - I don't want the prednisone I just want my omeprazole refilled => refill medicine=omeprazole
    - that's not the one I meant => none or deny
  question:
    - I was wondering whether I can drink wine while I'm on warfarin => none or transfer
    - Who cancelled my appointment on Tuesday? => none
    - should I take my metformin with food => none or transfer
    - why did you transfer me to the billing department last time => none
    - What happens if I cancel an appointment late? => none
    - do I need to bring anything to my appointment on Monday => none
    - how long has Miriam Adler worked there => none
    - Does gabapentin make you drowsy? => none or transfer
    - did I book an appointment for Thursday => none
    - what is amlodipine actually for => none or transfer
  statement:
    - I already picked up my lisinopril yesterday => none
    - I spoke to Graham Leigh last week and he was very nice. => none
    - my wife cancelled her appointment on Monday => none
    - I've been taking metformin for about six years => none
    - My neighbour said she gets her warfarin refilled somewhere else. => none
    - I'll book an appointment online myself some other time => none
    - I had an appointment last Tuesday and it went fine => none
    - Sunita Kapoor told me to keep the insulin glargine in the fridge. => none
    - I'm going to take my omeprazole after dinner => none
    - they transferred me to the insurance desk twice last month => none
    - I play bridge on Thursday. => none
    - my brother used to order ninety days of losartan at a time => none
  modifier:
    - I'd like to refill everything except the warfarin => none
    - Refill my atorvastatin, but only if my insurance covers it. => none
    - I want an appointment on any day but Wednesday => none
    - please cancel all my appointments apart from the one on Friday => none
    - I'd like you to refill my sertraline in three weeks, not now. => none
    - cancel my Monday appointment if it snows => none
    - I'd like to talk to anyone other than Philip Rhodes => none or transfer
    - Refill the prednisone once my doctor has changed the dose. => none
    - refill my losartan unless the price has gone up => none
    - book me in for Tuesday provided that it's free of charge => none
    - Put me through to Claire Baird in about 20 minutes. => none
    - I need all my tablets reordered other than the folic acid => none
  several-commands:
    - I need to refill my metformin and I'd also like to book an appointment for Friday => refill medicine=metformin; book_appointment weekday=Friday
    - Please cancel my Tuesday appointment and book me in for Thursday. => cancel_appointment weekday=Tuesday; book_appointment weekday=Thursday
    - could you refill my losartan and then put me through to the pharmacist => refill medicine=losartan; transfer recipient=pharmacist
    - is my warfarin ready and what time do you close on Saturday => refill_status medicine=warfarin; opening_hours weekday=Saturday
    - I'd like to reorder my gabapentin. Also, how much does omeprazole cost? => refill medicine=gabapentin; medicine_price medicine=omeprazole
    - I want thirty days of lisinopril and ninety days of amlodipine => refill days=30, medicine=lisinopril; refill days=90, medicine=amlodipine
    - I have to cancel Monday and while I've got you I need my sertraline refilled => cancel_appointment weekday=Monday; refill medicine=sertraline
    - Tell me if my folic acid is ready, and then transfer me to the delivery team. => refill_status medicine=folic acid; transfer recipient=delivery team
    - I'd like an appointment on Wednesday I'd like to speak to Noreen Sheehan too => book_appointment weekday=Wednesday; transfer recipient=Noreen Sheehan
    - refill my prednisone cancel my Saturday appointment and connect me to accounts => refill medicine=prednisone; cancel_appointment weekday=Saturday; transfer recipient=billing department
    - What are your hours on Friday, and what's the price of Zoloft? => opening_hours weekday=Friday; medicine_price medicine=sertraline
    - I need my levothyroxine refilled but please don't cancel my appointment => refill medicine=levothyroxine
  correction:
    - I'd like an appointment on Monday no sorry Tuesday => book_appointment weekday=Tuesday
    - I need a refill of my lisinopril, I mean my losartan. => refill medicine=losartan
    - I want to book oh what am I saying I want to cancel my appointment on Friday => cancel_appointment weekday=Friday
    - could I speak to Carol Jensen no wait Carol Mbeki => transfer recipient=Carol Mbeki
    - I'd like 30 days of metformin. Actually, make that 90. => refill days=90, medicine=metformin
    - book me in on Thursday at two p m or rather three p m => book_appointment weekday=Thursday, time=15:00
    - I'd like to refill my warfarin oh actually never mind => none or deny
    - Put me through to the insurance desk. No, scratch that. I just need my omeprazole refilled. => refill medicine=omeprazole
    - please refill prescription 41758 sorry 41785 => refill prescription=41785
    - what time do you open on Friday I beg your pardon Saturday => opening_hours weekday=Saturday
  repetition:
    - I I I need a a refill of my amlodipine => refill medicine=amlodipine
    - I'd like to, I'd like to make an appointment for, for Wednesday. => book_appointment weekday=Wednesday
    - could you refill my gaba- gabapentin => refill medicine=gabapentin
    - I want to speak to um to Sunita Sunita Kapoor => transfer recipient=Sunita Kapoor
    - Is my prednisone ready? Is my prednisone ready? Is my prednisone ready? => refill_status medicine=prednisone
    - I need to can- cancel my Thursday Thursday appointment => cancel_appointment weekday=Thursday
    - yes yes that's right that's right => confirm
    - Bye. Bye. Bye. Bye. => goodbye
  repeated-number:
    - I'd like thirty thirty days of my sertraline => refill days=30, medicine=sertraline
    - I need 60, um, 60 days of warfarin. => refill days=60, medicine=warfarin
    - I want to refill prescription four four nine two one => refill prescription=44921
    - can you check on prescription number six zero zero zero three => refill_status prescription=60003
    - Book me in on Monday at eleven, uh, eleven a.m. => book_appointment weekday=Monday, time=11:00
    - please refill number two eight two eight five => refill prescription=28285
  unit:
    - I'd like two weeks of my prednisone please => refill days=14, medicine=prednisone
    - I need a four-week supply of metformin. => refill days=28, medicine=metformin
    - could you refill my gabapentin for one week => refill medicine=gabapentin, days=7
    - I'm going abroad so I need twelve weeks of levothyroxine => refill days=84, medicine=levothyroxine
    - I'd like to order a fortnight's supply of omeprazole. => refill days=14, medicine=omeprazole
    - I need six weeks worth of my losartan => refill days=42, medicine=losartan
  title:
    - I need a refill of my cold and flu relief => refill medicine=Cold and Flu Relief
    - I'd like to reorder the Itch No More, please. => refill medicine=Itch No More
    - could you refill my stop smoking patches => refill medicine=Stop Smoking Patches
    - I was wondering how much the once a day allergy costs => medicine_price medicine=Once a Day Allergy
    - Are my Stop Smoking Patches ready to pick up? => refill_status medicine=Stop Smoking Patches
    - can you tell me the price of itch no more => medicine_price medicine=Itch No More
  reference:
    - my atorvastatin ran out yesterday so could you refill it => refill medicine=atorvastatin
    - I've got an appointment on Thursday. I'd like to cancel it. => cancel_appointment weekday=Thursday
    - Philip Rhodes left me a message so can you put me through to him => transfer recipient=Philip Rhodes
    - my doctor sent over some amlodipine this morning is it ready => refill_status medicine=amlodipine
    - I've just been prescribed gabapentin. How much does it cost? => medicine_price medicine=gabapentin
    - Teresa Brooks knows my situation and I'd like to speak to her => transfer recipient=Teresa Brooks
