# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  room:
    values: [{value: boardroom, synonyms: [big meeting room]}, Maple Room, Cedar Room, Beech Room, Harbour Suite, Skyline Suite, training room,
      design studio, north pod, south pod]
    closed: true
  printer: {values: [lobby printer, colour printer, mailroom printer, finance printer, second floor printer, third floor printer, plotter], closed: true}
  document: [{value: agenda, synonyms: [running order]}, expense form, sales report, audit report, staff handbook, seating plan, visitor list,
    price list, quarterly forecast, Terms and Conditions, Do Not Enter Sign, What We Do Brochure]
  colleague: [Naomi Fletcher, Stephen Marsh, Catherine Doyle, Arjun Mehta, Beatriz Salgado, Geoffrey Wright, Helen Park, Dominic Park,
    Laura Whitfield, Laura Kaminski, Sean Pierce, Chidi Nwosu, Rowan Taylor, {value: help desk, synonyms: [tech support]}]
  time: {type: time}
  minutes: {type: number, min: 5, max: 480}
  copies: {type: number, min: 1, max: 200}
examples:
  book_room:
    - book the [room:Maple Room]
    - reserve the [room:boardroom] at [time:two p m=14:00]
    - book the [room:Cedar Room] for [minutes:thirty=30] minutes
    - I need the [room:training room] at [time:9:30 am=09:30] for [minutes:ninety=90] minutes
    - can you book the [room:north pod] for [time:eleven a m=11:00]
    - get me the [room:design studio] for [minutes:45] minutes
    - please reserve the [room:Harbour Suite]
    - book a room at [time:4 pm=16:00]
    - hold the [room:big meeting room=boardroom] for [minutes:twenty=20] minutes
    - make a booking for the [room:Skyline Suite] at [time:ten fifteen a m=10:15]
    - I want to book a meeting room
    - reserve the [room:south pod] at [time:noon=12:00]
  cancel_booking:
    - cancel my booking for the [room:Maple Room]
    - cancel the [room:boardroom] at [time:three p m=15:00]
    - release the [room:north pod]
    - I don't need the [room:Cedar Room] any more
    - can you cancel the [room:training room] reservation
    - cancel my [time:10 am=10:00] booking
    - free up the [room:Beech Room]
    - please drop my reservation for the [room:design studio]
    - delete the [time:1:30 pm=13:30] booking in the [room:Harbour Suite]
    - cancel my room
  create_meeting:
    - create a meeting called [title:budget review]
    - schedule a meeting called [title:weekly sync] at [time:nine a m=09:00]
    - add an event named [title:onboarding for new starters]
    - put [title:supplier lunch] in my calendar at [time:1 pm=13:00]
    - new meeting titled [title:roadmap planning]
    - can you set up a meeting called [title:design critique] at [time:three thirty p m=15:30]
    - add [title:fire drill briefing] to my calendar
    - create an event at [time:5 pm=17:00] called [title:leaving drinks]
    - please schedule a meeting named [title:contract renewal talks]
    - create a meeting
    - make a calendar entry called [title:retrospective]
    - set up an event with the title [title:hiring panel]
  print_document:
    - print the [document:agenda]
    - print [copies:five=5] copies of the [document:sales report]
    - send the [document:expense form] to the [printer:lobby printer]
    - print the [document:seating plan] on the [printer:plotter]
    - can you print [copies:20] copies of the [document:price list] on the [printer:colour printer]
    - I need [copies:three=3] copies of the [document:staff handbook]
    - print out the [document:visitor list] please
    - run off [copies:twelve=12] copies of the [document:running order=agenda]
    - use the [printer:finance printer] to print the [document:audit report]
    - print [copies:one=1] copy of the [document:quarterly forecast] on the [printer:third floor printer]
    - I want to print something
  projector_on:
    - turn on the projector
    - projector on
    - switch the projector on in the [room:boardroom]
    - start the projector
    - can you turn the projector on
    - power up the [room:training room] projector
    - I need the projector on
    - please switch on the projector in the [room:Maple Room]
    - put the projector on
    - turn on the [room:Skyline Suite] projector
  projector_off:
    - turn off the projector
    - projector off
    - switch the projector off in the [room:Cedar Room]
    - shut down the projector
    - can you turn the projector off
    - power down the [room:boardroom] projector
    - I want the projector off
    - please switch off the projector in the [room:design studio]
    - stop the projector
    - turn off the [room:Harbour Suite] projector
  mute: [mute, mute the microphone, mute me, put us on mute, can you mute the mic, turn the microphone off, mic off, please mute our line,
    go on mute, silence my microphone]
  unmute: [unmute, unmute the microphone, unmute me, take us off mute, can you unmute the mic, turn the microphone on, mic on,
    please unmute our line, come off mute, switch my mic back on]
  call_colleague:
    - call [colleague:Naomi Fletcher]
    - phone [colleague:Arjun Mehta]
    - ring the [colleague:help desk]
    - can you call [colleague:Catherine Doyle]
    - start a call with [colleague:Helen Park]
    - get [colleague:Stephen Marsh] on the line
    - I want to speak to [colleague:Beatriz Salgado]
    - dial [colleague:tech support=help desk]
    - give [colleague:Laura Whitfield] a call please
    - connect me to [colleague:Chidi Nwosu]
    - place a call
  message_colleague:
    - message [colleague:Naomi Fletcher] that [message:the client has arrived]
    - tell [colleague:Sean Pierce] [message:I'm on my way]
    - send [colleague:Dominic Park] a message saying [message:lunch is here]
    - text [colleague:Rowan Taylor] [message:we start in five]
    - let [colleague:Laura Kaminski] know that [message:the figures look good]
    - send a message to [colleague:Geoffrey Wright]
    - can you tell the [colleague:help desk] that [message:my laptop won't charge]
    - write to [colleague:Arjun Mehta] saying [message:please bring the contract]
    - ping [colleague:Helen Park] and say [message:well done today]
    - please message [colleague:Catherine Doyle]
    - tell [colleague:Stephen Marsh] that [message:I left the keys on his desk]
    - send a message
  confirm: ["yes", yep, yes that's correct, that's the one, exactly, do it, yes go ahead, fine by me, right, confirmed, absolutely]
  deny: ["no", nah, no that's wrong, that's not what I meant, not that, no don't, no thanks, you got it wrong, negative, definitely not]
  none: [anyone want a coffee, how was your weekend, the lift is so slow, next slide is about revenue, whose mug is this, I think we're all here,
    order some sandwiches, what's the wifi password, traffic was terrible, let's circle back to that]
cases:
  plain:
    - book the Beech Room => book_room room=Beech Room
    - Reserve the design studio at 3 p.m. => book_room room=design studio, time=15:00
    - cancel my booking for the south pod => cancel_booking room=south pod
    - create a meeting called pricing workshop => create_meeting title=pricing workshop
    - Print 8 copies of the audit report. => print_document copies=8, document=audit report
    - switch on the projector please => projector_on
    - turn the projector off in the Beech Room => projector_off room=Beech Room
    - Mute my mic. => mute
    - unmute us please => unmute
    - call Rowan Taylor => call_colleague colleague=Rowan Taylor
    - Tell Chidi Nwosu that the courier is downstairs. => message_colleague colleague=Chidi Nwosu, message=the courier is downstairs
    - yes that's it => confirm
    - no that's not the one => deny
    - Hi, book the north pod for 25 minutes, please. => book_room room=north pod, minutes=25
    - okay release the Skyline Suite => cancel_booking room=Skyline Suite
    - add team photo to my calendar at two p m => create_meeting title=team photo, time=14:00
    - Send the price list to the mailroom printer. => print_document document=price list, printer=mailroom printer
    - good morning turn on the Cedar Room projector => projector_on room=Cedar Room
    - shut the projector down now thanks => projector_off
    - Put me on mute for now. => mute
    - take me off mute => unmute
    - phone Laura Kaminski for me => call_colleague colleague=Laura Kaminski
    - Send Helen Park a message saying the demo went well. => message_colleague colleague=Helen Park, message=the demo went well
    - yep go ahead please => confirm
    - no you've got that wrong => deny
    - I need the boardroom at 10 a.m. for 50 minutes. => book_room room=boardroom, time=10:00, minutes=50
    - please cancel my four p m reservation => cancel_booking time=16:00
    - just print the staff handbook => print_document document=staff handbook
    - Give Dominic Park a ring. => call_colleague colleague=Dominic Park
    - let Beatriz Salgado know that the invoice is paid => message_colleague colleague=Beatriz Salgado, message=the invoice is paid
    - schedule an event named safety training at eleven a m => create_meeting title=safety training, time=11:00
    - All right, turn the projector back on. => projector_on
    - I need two copies of the expense form printed => print_document copies=2, document=expense form
    - I no longer need the Maple Room => cancel_booking room=Maple Room
    - Message Sean Pierce. => message_colleague colleague=Sean Pierce
    - grab the Cedar Room for us at one p m => book_room room=Cedar Room, time=13:00
    - we've got clients coming so block out the Harbour Suite for forty minutes => book_room room=Harbour Suite, minutes=40
    - The workshop fell through, so scrap my training room booking. => cancel_booking room=training room
    - get rid of my reservation for the boardroom => cancel_booking room=boardroom
    - stick a meeting in the diary called vendor shortlist => create_meeting title=vendor shortlist
    - I'd like a hard copy of the quarterly forecast. => print_document document=quarterly forecast
    - let's have fifteen printouts of the agenda => print_document copies=15, document=agenda
    - fire up the projector so we can see the slides => projector_on
    - We're finished here, so kill the projector. => projector_off
    - cut the mic there's drilling next door => mute
    - I'd like us muted please => mute
    - They can't hear me, so unmute my microphone. => unmute
    - let's get the microphone back on => unmute
    - try Geoffrey Wright on the phone => call_colleague colleague=Geoffrey Wright
    - Put me through to Naomi Fletcher, it's urgent. => call_colleague colleague=Naomi Fletcher
    - drop Arjun Mehta a note saying the build is green => message_colleague colleague=Arjun Mehta, message=the build is green
    - shoot Laura Whitfield a quick text that I found her badge => message_colleague colleague=Laura Whitfield, message=I found her badge
    - Yes, that's perfect, thank you. => confirm
    - yeah spot on => confirm
    - nope that isn't it at all => deny
    - No, I'm afraid that's a mistake. => deny
    - put my name down for the south pod at nine a m => book_room room=south pod, time=09:00
    - do me a favour and reserve the Maple Room => book_room room=Maple Room
    - Call off the 11 a.m. booking in the design studio. => cancel_booking time=11:00, room=design studio
    - arrange a meeting at four p m and name it launch checklist => create_meeting time=16:00, title=launch checklist
    - the guests are due so get the visitor list printed on the lobby printer => print_document document=visitor list, printer=lobby printer
    - Let's get the projector going in the training room. => projector_on room=training room
    - time to power the projector off => projector_off
    - I need a word with Catherine Doyle so ring her up => call_colleague colleague=Catherine Doyle
    - Inform Stephen Marsh that his parcel came. => message_colleague colleague=Stephen Marsh, message=his parcel came
    - I was hoping to reserve the Skyline Suite for seventy five minutes => book_room room=Skyline Suite, minutes=75
    - try calling tech support => call_colleague colleague=help desk
    - I'd be grateful if you printed the seating plan. => print_document document=seating plan
    - sure that works for me => confirm
    - I'd like the Beech Room booking cancelled => cancel_booking room=Beech Room
  polite-question:
    - could you reserve the Cedar Room at two thirty p m => book_room room=Cedar Room, time=14:30
    - Would you mind cancelling my north pod booking? => cancel_booking room=north pod
    - will you print the sales report for me => print_document document=sales report
    - any chance of turning the projector on => projector_on
    - Could we switch the projector off? => projector_off
    - would you mute us please => mute
    - do you mind unmuting me => unmute
    - May I speak with Arjun Mehta? => call_colleague colleague=Arjun Mehta
    - could you tell Rowan Taylor that the taxi is waiting => message_colleague colleague=Rowan Taylor, message=the taxi is waiting
    - is it possible to book the boardroom for sixty minutes => book_room room=boardroom, minutes=60
    - Can I get six copies of the agenda? => print_document copies=6, document=agenda
    - would you create a meeting called annual appraisal => create_meeting title=annual appraisal
  near-domain:
    - clean the Maple Room => none
    - Repair the lobby printer. => none
    - refill the toner in the colour printer => none
    - shred the audit report => none
    - Dust the projector. => none
    - redecorate the boardroom => none
    - promote Naomi Fletcher => none
    - Translate the staff handbook into Spanish. => none
    - unlock the design studio => none
    - proofread the sales report => none
    - Buy a new microphone. => none
    - reimburse Arjun Mehta => none
    - move the plotter to the basement => none
    - Replace the projector bulb. => none
    - book a flight to Madrid => none
    - cancel my gym membership => none
    - Turn on the dishwasher. => none
    - switch off the air conditioning => none
    - reserve a parking space => none
    - Create a spreadsheet. => none
    - start the coffee maker => none
    - shut down my laptop => none
    - Release the new software version. => none
    - send the parcel by courier => none
    - the train takes forty five minutes => none
    - Microwave the soup for 5 minutes. => none
    - the novel sold two hundred copies => none
    - the canteen closes at three p m => none
    - Set an alarm for 7 a.m. => none
    - rewind the video by ten minutes => none
  sound:
    - call steven marsh => call_colleague colleague=Stephen Marsh
    - Phone Kathryn Doyl. => call_colleague colleague=Catherine Doyle
    - ring jeffrey right => call_colleague colleague=Geoffrey Wright
    - call shawn peers => call_colleague colleague=Sean Pierce
    - Call Are June Meta. => call_colleague colleague=Arjun Mehta
    - dial nay oh me fletcher => call_colleague colleague=Naomi Fletcher
    - give roan tailor a call => call_colleague colleague=Rowan Taylor
    - Message Lora Witfield. => message_colleague colleague=Laura Whitfield
    - tell dominick parc that the room is ready => message_colleague colleague=Dominic Park, message=the room is ready
    - connect me to beatrice salgado => call_colleague colleague=Beatriz Salgado
    - Book the Beach Room. => book_room room=Beech Room
    - reserve the harbor sweet => book_room room=Harbour Suite
    - book the seeder room for thirty minutes => book_room room=Cedar Room, minutes=30
    - Cancel my booking for the bored room. => cancel_booking room=boardroom
    - release the north pawed => cancel_booking room=north pod
    - turn on the projector in the may pull room => projector_on room=Maple Room
    - Print the sails report. => print_document document=sales report
    - print the agenda on the male room printer => print_document document=agenda, printer=mailroom printer
    - print two copies of the seeding plan => print_document copies=2, document=seating plan
    - Print the quarterly four cast. => print_document document=quarterly forecast
  unknown-name:
    - call Naomi Goldberg => call_colleague colleague=Naomi Goldberg
    - Phone Victor Marsh. => call_colleague colleague=Victor Marsh
    - ring Laura Bennett => call_colleague colleague=Laura Bennett
    - call Winston Park => call_colleague colleague=Winston Park
    - Connect me to Imogen Sutherland. => call_colleague colleague=Imogen Sutherland
    - give Helen Rodriguez a call => call_colleague colleague=Helen Rodriguez
    - send a message to Patrick Doyle => message_colleague colleague=Patrick Doyle
    - Tell Sean Okafor that the slides are done. => message_colleague colleague=Sean Okafor, message=the slides are done
    - message Hiroshi Tanaka that we are upstairs => message_colleague colleague=Hiroshi Tanaka, message=we are upstairs
    - print the incident report => print_document document=incident report
    - Print 4 copies of the holiday form. => print_document copies=4, document=holiday form
    - print the evacuation plan => print_document document=evacuation plan
    - print out the packing list => print_document document=packing list
    - Print the lease agreement. => print_document document=lease agreement
    - book the Willow Room => book_room room=?
    - reserve the Garden Suite at two p m => book_room room=?, time=14:00
    - Cancel my booking for the west pod. => cancel_booking room=?
    - book the recording studio for thirty minutes => book_room room=?, minutes=30
    - print the agenda on the warehouse printer => print_document document=agenda, printer=?
    - Send the price list to the ninth floor printer. => print_document document=price list, printer=?
  partial-name:
    - call Beatriz => call_colleague colleague=Beatriz Salgado
    - Phone Laura. => call_colleague colleague=?
    - ring Kaminski => call_colleague colleague=Laura Kaminski
    - tell Naomi that the coffee is ready => message_colleague colleague=Naomi Fletcher, message=the coffee is ready
    - Book Skyline for 30 minutes. => book_room room=Skyline Suite, minutes=30
    - reserve the pod => book_room room=?
    - release the studio => cancel_booking room=design studio
    - Print the handbook. => print_document document=staff handbook
    - print the report => print_document document=?
    - give Dominic a call => call_colleague colleague=Dominic Park
  keyword-sound:
    - switch the projector of => projector_off
    - Buck the Maple Room for 20 minutes. => book_room room=Maple Room, minutes=20
    - prince the visitor list => print_document document=visitor list
    - on mute the microphone => unmute
    - Mute the Mike. => mute
    - wring Helen Park => call_colleague colleague=Helen Park
    - council my booking for the Cedar Room => cancel_booking room=Cedar Room
    - Send a massage to Rowan Taylor. => message_colleague colleague=Rowan Taylor
  list:
    - unmute my microphone @0.9 | mute my microphone @0.05 => unmute
    - Mute our mic. @0.87 | Unmute our mic. @0.04 => mute
    - look the south pot | book the south pod => book_room room=south pod
    - call cheaty no sue | call chidi nwosu => call_colleague colleague=Chidi Nwosu
    - Switch the projector off. @-0.3 | Switch the projector on. @-5.8 => projector_off
    - print thirteen copies of the agenda @0.86 | print thirty copies of the agenda @0.08 => print_document copies=13, document=agenda
    - did you call Sean Pierce @0.92 | do call Sean Pierce @0.02 => none
    - Don't book the boardroom. @0.9 | Do book the boardroom. @0.04 => none
    - sprint the expands form @0.44 | print the expense form @0.42 => print_document document=expense form
    - turn the projector on | turn the protector on | turn the projector off => projector_on
    - Can sell the train in room. | Cancel the training room. => cancel_booking room=training room
    - that's not right @0.93 | that's right @0.03 => deny
  negation:
    - don't book the Harbour Suite => none
    - Do not cancel my boardroom booking. => none
    - no need to print the sales report => none or deny
    - please don't call Stephen Marsh => none
    - Don't turn the projector off. => none
    - I don't want you to unmute us => none
    - never send the audit report to the lobby printer => none
    - Don't tell Helen Park that I'm leaving. => none
    - that is not correct => none or deny
    - no don't go ahead => none or deny
    - That's not fine by me. => none or deny
    - book the north pod not the south pod => book_room room=north pod
    - call Helen Park not Dominic Park => call_colleague colleague=Helen Park
    - Print the agenda, not the price list. => print_document document=agenda
    - absolutely not => deny
    - don't print the expense form print the visitor list => print_document document=visitor list
  question:
    - who booked the Maple Room => none
    - Is the projector on? => none
    - am I on mute => none
    - did Catherine Doyle call => none
    - Why was my boardroom booking cancelled? => none
    - have you printed the agenda => none
    - how many people fit in the Cedar Room => none
    - What did you tell Arjun Mehta? => none
    - where is the finance printer => none
    - should I call Rowan Taylor => none
  statement:
    - the projector is off => none
    - I booked the Beech Room last week. => none
    - Naomi Fletcher phoned while you were out => none
    - he said he would print the sales report => none
    - I'll call Sean Pierce myself when I get home. => none
    - I think Geoffrey is on mute => none
    - they cancelled the training room yesterday => none
    - Laura told me that the figures were wrong. => none
    - we usually reserve the boardroom for interviews => none
    - I printed forty copies of the price list on Friday => none
    - I'm going to message Helen Park from my phone later. => none
    - the projector switched itself on again => none
  modifier:
    - turn off the projector in ten minutes => none
    - Cancel all my bookings except the boardroom. => none
    - call Arjun Mehta at five p m => none
    - print the agenda if Naomi approves it => none
    - Mute everyone except me. => none
    - book any room other than the north pod => none
    - unmute us when the presentation ends => none
    - Print the staff handbook without the appendix. => none
    - release the Cedar Room unless someone checks in => none
    - ring Stephen Marsh after lunch => none
    - Turn on the projector as soon as the guests arrive. => none
    - print everything but the audit report => none
  several-commands:
    - turn on the projector and mute the microphone => projector_on; mute
    - Cancel the Maple Room and book the Cedar Room. => cancel_booking room=Maple Room; book_room room=Cedar Room
    - print the agenda then call Helen Park => print_document document=agenda; call_colleague colleague=Helen Park
    - unmute me turn the projector off => unmute; projector_off
    - Book the boardroom at 2 p.m. Print 10 copies of the sales report. => book_room room=boardroom, time=14:00; print_document copies=10, document=sales report
    - turn the projector off and the microphone on => projector_off; unmute
    - release the south pod and tell Sean Pierce that we finished early => cancel_booking room=south pod; message_colleague colleague=Sean Pierce, message=we finished early
    - Print 3 copies of the agenda and 7 copies of the price list. => print_document copies=3, document=agenda; print_document copies=7, document=price list
    - reserve the training room switch on the projector and ring the help desk => book_room room=training room; projector_on; call_colleague colleague=help desk
    - mute us and also create a meeting called debrief => mute; create_meeting title=debrief
    - Book the north pod at 9 a.m. and the Beech Room at 3 p.m. => book_room room=north pod, time=09:00; book_room room=Beech Room, time=15:00
    - call Chidi Nwosu but don't turn on the projector => call_colleague colleague=Chidi Nwosu
  correction:
    - book the Maple Room no the Cedar Room => book_room room=Cedar Room
    - Mute, sorry, unmute the microphone. => unmute
    - print ten I mean twenty copies of the agenda => print_document copies=20, document=agenda
    - call Laura Whitfield no wait Laura Kaminski => call_colleague colleague=Laura Kaminski
    - Reserve the boardroom at 2 p.m. Actually, make it 4 p.m. => book_room room=boardroom, time=16:00
    - turn the projector on oops I mean off => projector_off
    - print the audit report actually forget it => none or deny
    - Call Sean Pierce. Scratch that. Print the visitor list. => print_document document=visitor list
    - send the expense form to the lobby printer or rather the finance printer => print_document document=expense form, printer=finance printer
    - yes I mean no => deny
  repetition:
    - book book the the design studio => book_room room=design studio
    - Mute the mic. Mute the mic. Mute the mic. => mute
    - call Cath- Catherine Doyle => call_colleague colleague=Catherine Doyle
    - print the uh print the seating seating plan => print_document document=seating plan
    - Turn off the, um, the pro- projector. => projector_off
    - yes yes yes => confirm
    - cancel my cancel my booking for the Harbour Suite => cancel_booking room=Harbour Suite
    - No, no, no, no. => deny
  repeated-number:
    - print eleven eleven copies of the agenda => print_document copies=11, document=agenda
    - Book the Cedar Room for 40, uh, 40 minutes. => book_room room=Cedar Room, minutes=40
    - reserve the north pod at ten ten a m => book_room room=north pod, time=10:10
    - I need six um six copies of the price list => print_document copies=6, document=price list
  unit:
    - book the boardroom for two hours => book_room room=boardroom, minutes=120
    - Reserve the south pod for half an hour. => book_room room=south pod, minutes=30
    - I need the Maple Room for an hour and a half => book_room room=Maple Room, minutes=90
    - hold the training room for one hour and fifteen minutes => book_room room=training room, minutes=75
    - Print a dozen copies of the visitor list. => print_document copies=12, document=visitor list
    - book the design studio at one p m for three hours => book_room room=design studio, time=13:00, minutes=180
  title:
    - create a meeting called why customers cancel => create_meeting title=why customers cancel
    - Schedule a meeting called Do Not Panic. => create_meeting title=Do Not Panic
    - add an event named mergers and acquisitions => create_meeting title=mergers and acquisitions
    - new meeting titled print versus digital => create_meeting title=print versus digital
    - Create an event called What If We Fail. => create_meeting title=What If We Fail
    - set up a meeting called book club at six p m => create_meeting title=book club, time=18:00
    - print the terms and conditions => print_document document=Terms and Conditions
    - Print two copies of the Do Not Enter sign. => print_document copies=2, document=Do Not Enter Sign
    - tell Rowan Taylor that I can't book the boardroom => message_colleague colleague=Rowan Taylor, message=I can't book the boardroom
    - send Arjun Mehta a message saying don't print the agenda => message_colleague colleague=Arjun Mehta, message=don't print the agenda
  reference:
    - the projector is still on switch it off => projector_off
    - The Beech Room is empty. Book it for 30 minutes. => book_room room=Beech Room, minutes=30
    - Geoffrey Wright is late call him => call_colleague colleague=Geoffrey Wright
    - the sales report is finished so print it => print_document document=sales report
    - My microphone is muted, unmute it. => unmute
    - I have a booking for the north pod please cancel it => cancel_booking room=north pod
