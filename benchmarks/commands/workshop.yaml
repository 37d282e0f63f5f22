# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  machine:
    values: [lathe, band saw, table saw, drill press, hydraulic press, {value: conveyor, synonyms: [belt]}, air compressor, dust extractor,
      surface grinder, laser cutter, milling machine, coolant pump]
    closed: true
  colleague: [Bartek Nowicki, Salma Idrissi, Gordon Pruitt, Maureen Tully, Declan Tully, Hiro Tanabe, Carlos Medina, Carlos Ibarra,
    Annika Strand, Leroy Baptiste, Philippa Rowe, Warren Kessler, Will Chandler, Noreen Walsh]
  checklist: [Morning Inspection, Blade Change, Forklift Safety, Weekly Lubrication, Spill Response, Lock Out and Tag Out, Do Not Operate,
    Before You Start, End of Shift, Stop and Think, No Load Test, Is It Safe, What If Analysis, After Hours Access, Go No Go Gauges]
  bay: {type: number, min: 1, max: 40}
  rpm: {type: number, min: 10, max: 6000}
  minutes: {type: number, min: 1, max: 600}
  job: {type: code, pattern: '[A-Z]-\d{4}'}
examples:
  start_machine:
    - start the [machine:lathe]
    - turn on the [machine:dust extractor]
    - switch the [machine:air compressor] on
    - "[machine:conveyor] on"
    - can you start the [machine:band saw]
    - start up the [machine:milling machine]
    - please start the [machine:coolant pump] and the [machine:surface grinder]
    - power on the [machine:laser cutter]
    - run the [machine:belt=conveyor]
    - I need the [machine:drill press] on
    - turn the [machine:table saw] on please
    - start the [machine:hydraulic press]
  stop_machine:
    - stop the [machine:conveyor]
    - turn off the [machine:air compressor]
    - switch the [machine:lathe] off
    - "[machine:dust extractor] off"
    - can you stop the [machine:hydraulic press]
    - shut down the [machine:laser cutter]
    - please stop the [machine:band saw] and the [machine:drill press]
    - power off the [machine:surface grinder]
    - stop the [machine:belt=conveyor] now
    - I need the [machine:coolant pump] off
    - turn the [machine:milling machine] off please
    - stop the [machine:table saw]
  set_speed:
    - set the [machine:lathe] to [rpm:eight hundred=800] rpm
    - set the speed to [rpm:1200] rpm
    - run the [machine:drill press] at [rpm:450] rpm
    - change the [machine:milling machine] speed to [rpm:two thousand=2000]
    - "[machine:surface grinder] speed [rpm:3000]"
    - slow the [machine:lathe] down to [rpm:three hundred=300] rpm
    - speed up the [machine:band saw] to [rpm:nine hundred=900] rpm
    - can you set the [machine:conveyor] to [rpm:sixty=60] rpm
    - I need [rpm:1500] rpm on the [machine:milling machine]
    - change the speed of the [machine:table saw]
    - put the [machine:coolant pump] at [rpm:seven hundred and fifty=750] rpm please
  open_bay:
    - open bay [bay:three=3]
    - open the door of bay [bay:12]
    - raise the bay [bay:seven=7] door
    - can you open bay [bay:twenty one=21]
    - please open up bay [bay:5]
    - bay [bay:nine=9] door up
    - open bays [bay:one=1] and [bay:four=4]
    - I need bay [bay:sixteen=16] open
    - open the bay door
    - open loading bay [bay:8] please
  close_bay:
    - close bay [bay:four=4]
    - close the door of bay [bay:15]
    - lower the bay [bay:two=2] door
    - can you close bay [bay:thirty=30]
    - please shut bay [bay:6]
    - bay [bay:eleven=11] door down
    - close bays [bay:five=5] and [bay:nine=9]
    - I need bay [bay:eighteen=18] closed
    - close the bay door
    - shut loading bay [bay:3] please
  page_colleague:
    - page [colleague:Bartek Nowicki]
    - page [colleague:Salma Idrissi] to bay [bay:six=6]
    - call [colleague:Gordon Pruitt] to bay [bay:14]
    - can you page [colleague:Maureen Tully]
    - I need [colleague:Hiro Tanabe] at bay [bay:two=2]
    - get me [colleague:Carlos Medina]
    - please page [colleague:Annika Strand] and [colleague:Leroy Baptiste]
    - ask [colleague:Philippa Rowe] to come to bay [bay:ten=10]
    - send a page to [colleague:Warren Kessler]
    - page someone
    - call [colleague:Declan Tully] please
    - send [colleague:Carlos Ibarra] to bay [bay:19]
  start_timer:
    - start a timer for [minutes:twelve=12] minutes
    - set a [minutes:25] minute timer
    - timer [minutes:forty=40] minutes
    - time [minutes:eight=8] minutes for me
    - can you set a timer for [minutes:ninety=90] minutes
    - start a timer
    - remind me in [minutes:35] minutes
    - I need a timer for [minutes:six=6] minutes
    - count down [minutes:fifteen=15] minutes
    - please start a [minutes:three=3] minute timer
  log_job:
    - log job [job:A 1042=A-1042] as done
    - mark job [job:k seven three one nine=K-7319] complete
    - job [job:B-2207] is finished
    - sign off job [job:m five oh six two=M-5062]
    - can you log job [job:T 8814=T-8814]
    - complete work order [job:delta four one one eight=D-4118]
    - log a finished job
    - please mark [job:R-3950] as done
    - book job [job:c nine double two six=C-9226] as complete
    - I finished job [job:H 6071=H-6071]
    - close out job [job:f one three eight five=F-1385]
  show_checklist:
    - show the [checklist:Morning Inspection] checklist
    - open the [checklist:Blade Change] checklist
    - bring up [checklist:Forklift Safety]
    - I need the checklist for [checklist:Weekly Lubrication]
    - can you show me [checklist:Spill Response]
    - display the checklist called [checklist:Blade Change]
    - show me a checklist
    - checklist [checklist:Morning Inspection] please
    - put [checklist:Spill Response] on the screen
    - show [checklist:Weekly Lubrication]
  next_service:
    - when is the [machine:lathe] due for service
    - when is the next service for the [machine:air compressor]
    - does the [machine:band saw] need maintenance
    - what's the service date of the [machine:laser cutter]
    - is the [machine:hydraulic press] due for maintenance
    - next service [machine:conveyor]
    - check the maintenance schedule for the [machine:milling machine]
    - how long until the [machine:dust extractor] needs servicing
    - tell me when the [machine:drill press] gets serviced
    - when is the next maintenance
cases:
  plain:
    - crank up the air compressor => start_machine machine=air compressor
    - Get the conveyor moving. => start_machine machine=conveyor
    - boot up the laser cutter => start_machine machine=laser cutter
    - let's get the dust extractor running => start_machine machine=dust extractor
    - Power up the hydraulic press, please. => start_machine machine=hydraulic press
    - right then switch on the surface grinder => start_machine machine=surface grinder
    - spin up the lathe => start_machine machine=lathe
    - I'd like you to start the table saw. => start_machine machine=table saw
    - be sure to turn the coolant pump on => start_machine machine=coolant pump
    - time to fire up the milling machine => start_machine machine=milling machine
    - halt the conveyor => stop_machine machine=conveyor
    - Cut the power to the band saw. => stop_machine machine=band saw
    - kill the air compressor => stop_machine machine=air compressor
    - shut the drill press off right away => stop_machine machine=drill press
    - Quick, stop the lathe! => stop_machine machine=lathe
    - bring the milling machine to a stop => stop_machine machine=milling machine
    - you can switch off the dust extractor now => stop_machine machine=dust extractor
    - Power down the table saw, would you? => stop_machine machine=table saw
    - I'd be grateful if you stopped the surface grinder => stop_machine machine=surface grinder
    - disable the laser cutter => stop_machine machine=laser cutter
    - take the lathe up to eleven hundred rpm => set_speed machine=lathe, rpm=1100
    - Drop the drill press to 250 RPM. => set_speed machine=drill press, rpm=250
    - dial the milling machine in at eighteen hundred rpm => set_speed machine=milling machine, rpm=1800
    - bump the conveyor speed to eighty => set_speed machine=conveyor, rpm=80
    - Adjust the surface grinder to 2,800 RPM. => set_speed machine=surface grinder, rpm=2800
    - give me six hundred rpm on the band saw => set_speed machine=band saw, rpm=600
    - let's try the lathe at 950 rpm => set_speed machine=lathe, rpm=950
    - reduce the speed to four hundred rpm if you would => set_speed rpm=400
    - Roll up the door on bay 13. => open_bay bay=13
    - lift the door at bay twenty two => open_bay bay=22
    - get bay six open for me => open_bay bay=6
    - Morning, go ahead and open bay number 17. => open_bay bay=17
    - let's have bay ten opened => open_bay bay=10
    - pull down the door on bay eight => close_bay bay=8
    - Close up bay 24, thanks. => close_bay bay=24
    - do us a favour and shut bay nineteen => close_bay bay=19
    - I want the bay seven door shut => close_bay bay=7
    - Don't forget to close bay 1. => close_bay bay=1
    - get hold of Annika Strand => page_colleague colleague=Annika Strand
    - summon Warren Kessler to bay five => page_colleague colleague=Warren Kessler, bay=5
    - Have Leroy Baptiste come over to bay 9. => page_colleague colleague=Leroy Baptiste, bay=9
    - put out a call for Philippa Rowe => page_colleague colleague=Philippa Rowe
    - buzz Hiro Tanabe for me => page_colleague colleague=Hiro Tanabe
    - Tell Salma Idrissi to report to bay 20. => page_colleague colleague=Salma Idrissi, bay=20
    - sorry to interrupt but I need Gordon Pruitt paged => page_colleague colleague=Gordon Pruitt
    - kindly page Noreen Walsh => page_colleague colleague=Noreen Walsh
    - put eighteen minutes on the clock => start_timer minutes=18
    - Give me a 7-minute countdown. => start_timer minutes=7
    - alert me in fifty minutes => start_timer minutes=50
    - kick off a timer for twenty two minutes => start_timer minutes=22
    - Let me know when 14 minutes are up. => start_timer minutes=14
    - okay so I'm going to need a five minute timer => start_timer minutes=5
    - record job g four eight two seven as finished => log_job job=G-4827
    - Tick off job P-6135. => log_job job=P-6135
    - put job w 9043 down as complete => log_job job=W-9043
    - we're done with work order sierra two five eight one => log_job job=S-2581
    - Go ahead and sign off on job L-7460. => log_job job=L-7460
    - pull up the Spill Response checklist => show_checklist checklist=Spill Response
    - let me see the forklift safety checklist => show_checklist checklist=Forklift Safety
    - Load the Weekly Lubrication checklist. => show_checklist checklist=Weekly Lubrication
    - I'd like to have a look at the blade change checklist => show_checklist checklist=Blade Change
    - find me the morning inspection list => show_checklist checklist=Morning Inspection
    - When's the table saw getting serviced next? => next_service machine=table saw
    - look up the next maintenance date for the coolant pump => next_service machine=coolant pump
    - is the surface grinder overdue for a service => next_service machine=surface grinder
    - I'd like to know when the conveyor is due for maintenance. => next_service machine=conveyor
  polite-question:
    - would you mind stopping the air compressor => stop_machine machine=air compressor
    - Could somebody start the dust extractor? => start_machine machine=dust extractor
    - can we get bay fourteen closed => close_bay bay=14
    - is there any way you could page Bartek Nowicki => page_colleague colleague=Bartek Nowicki
    - Mind opening bay 2? => open_bay bay=2
    - why don't we run the lathe at seven hundred rpm => set_speed machine=lathe, rpm=700
    - may I see the spill response checklist => show_checklist checklist=Spill Response
    - Would you be so kind as to switch off the conveyor? => stop_machine machine=conveyor
    - do you mind setting a timer for nine minutes => start_timer minutes=9
    - will you mark job n 3376 as done => log_job job=N-3376
    - Can you tell me when the laser cutter needs servicing? => next_service machine=laser cutter
    - think you could turn on the band saw => start_machine machine=band saw
  sound:
    - page bar tech no vicky => page_colleague colleague=Bartek Nowicki
    - Page Garden Pruitt. => page_colleague colleague=Gordon Pruitt
    - call hero tan a bay => page_colleague colleague=Hiro Tanabe
    - get me philip a row => page_colleague colleague=Philippa Rowe
    - Stop the banned saw. => stop_machine machine=band saw
    - start the lazer cutter => start_machine machine=laser cutter
    - turn off the service grinder => stop_machine machine=surface grinder
    - Page Warren Castler to bay 4. => page_colleague colleague=Warren Kessler, bay=4
    - switch on the cool and pump => start_machine machine=coolant pump
    - show the mourning inspection checklist => show_checklist checklist=Morning Inspection
    - Start the mailing machine. => start_machine machine=milling machine
    - page lee roy bap teased => page_colleague colleague=Leroy Baptiste
  keyword-sound:
    - turn the air compressor of => stop_machine machine=air compressor
    - Switch of the laser cutter. => stop_machine machine=laser cutter
    - stob the conveyor => stop_machine machine=conveyor
    - paige Maureen Tully => page_colleague colleague=Maureen Tully
    - Clothes bay 12. => close_bay bay=12
    - open bay ate => open_bay bay=8
    - stark the drill press => start_machine machine=drill press
    - Close bay for. => close_bay bay=4
    - open bey seventeen => open_bay bay=17
    - set a time her for sixteen minutes => start_timer minutes=16
  list:
    - stop the lathe @0.92 | start the lathe @0.04 => stop_machine machine=lathe
    - Start the conveyor. @0.7 | Stop the conveyor. @0.2 => start_machine machine=conveyor
    - turn the coolant pump off | turn the coolant pump on | turn the cool ant pump off => stop_machine machine=coolant pump
    - open bay thirteen @0.83 | open bay thirty @0.12 => open_bay bay=13
    - Page Carlos Medina. @-0.8 | Page Carlos Ibarra. @-7.7 => page_colleague colleague=Carlos Medina
    - paid sell my address he | page salma idrissi => page_colleague colleague=Salma Idrissi
    - star the hide roll lick press | start the hydraulic press | start the hydraulic dress => start_machine machine=hydraulic press
    - Don't start the table saw. @0.9 | Do start the table saw. @0.05 => none
    - is bay six open @0.87 | get bay six open @0.03 => none
    - log job b 5190 as done @0.8 | log job d 5190 as done @0.1 => log_job job=B-5190
    - Timer for 40 minutes. @-2.3 | Timer for 14 minutes. @-6.1 | Time for 40 minutes. @-6.4 => start_timer minutes=40
    - page an acre strand @0.48 | page annika strand @0.44 => page_colleague colleague=Annika Strand
    - bay nine door down | bay nine door town | bay five door down => close_bay bay=9
    - dust extractor on @0.96 | dust extractor off @0.02 | just extractor on @0.01 => start_machine machine=dust extractor
  negation:
    - don't start the band saw => none
    - Do not stop the coolant pump! => none
    - never run the lathe at 3000 rpm => none
    - you mustn't open bay five => none
    - No need to page Declan Tully. => none
    - I don't want the air compressor switched off => none
    - nobody start the hydraulic press => none
    - Job C-4471 is not finished. => none
    - let's not close bay eleven yet => none
    - under no circumstances turn on the laser cutter => none
    - I didn't say stop the conveyor. => none
    - better not set a timer => none
    - make sure you don't shut down the dust extractor => none
    - Page Maureen Tully, not Declan Tully. => page_colleague colleague=Maureen Tully
    - don't open bay three open bay seven => open_bay bay=7
    - not the lathe stop the drill press => stop_machine machine=drill press
  question:
    - is the air compressor running => none
    - Who stopped the conveyor? => none
    - did anyone page Hiro Tanabe => none
    - is the lathe set to 800 rpm => none
    - Is bay 15 closed? => none
    - how do I start the laser cutter => none
    - why is the dust extractor off => none
    - Has job E-2958 been logged? => none
    - how fast is the drill press going => none
    - is it safe to open bay nine => none
    - Was the table saw on overnight? => none
    - how many minutes are left on my timer => none
    - what would happen if I stopped the coolant pump => none
    - bay two is open right => none
  statement:
    - the conveyor stopped by itself => none
    - Gordon Pruitt started the lathe this morning. => none
    - I paged Annika Strand twice already => none
    - the foreman asked who opened bay four => none
    - We ran the milling machine at 2,000 RPM last week. => none
    - the sign says stop the band saw before cleaning => none
    - Leroy Baptiste is in bay twelve => none
    - The night shift always leaves bay 6 open. => none
    - that weld took forty minutes => none
    - he shouted start the conveyor and everyone laughed => none
    - The air compressor switches off a lot. => none
    - they used to shut down the laser cutter at lunch => none
  modifier:
    - stop every machine except the coolant pump => none
    - Start the air compressor in 15 minutes. => none
    - close all the bays other than bay three => none
    - shut down the lathe after this cut => none
    - Open bay 7 when the truck arrives. => none
    - run the dust extractor for ten minutes => none
    - page Warren Kessler if the pressure drops => none
    - Stop the conveyor at 5 p.m. => none
    - run the conveyor in reverse => none
    - open bay ten just a crack => none
    - Page everyone but Carlos Ibarra. => none
    - keep the coolant pump on until noon => none
    - start the milling machine tomorrow at six => none
    - turn off the hydraulic press unless Bartek is using it => none
  several-commands:
    - stop the lathe and start the drill press => stop_machine machine=lathe; start_machine machine=drill press
    - Open bay 3 and close bay 8. => open_bay bay=3; close_bay bay=8
    - switch the dust extractor on and the air compressor off => start_machine machine=dust extractor; stop_machine machine=air compressor
    - set the lathe to 500 rpm and the drill press to 900 => set_speed machine=lathe, rpm=500; set_speed machine=drill press, rpm=900
    - Stop the conveyor. Page Salma Idrissi. => stop_machine machine=conveyor; page_colleague colleague=Salma Idrissi
    - start the laser cutter then set a timer for eleven minutes => start_machine machine=laser cutter; start_timer minutes=11
    - shut down the table saw and the surface grinder => stop_machine machine=table saw, machine=surface grinder
    - Page Hiro Tanabe to bay 1 and Noreen Walsh to bay 5. => page_colleague colleague=Hiro Tanabe, bay=1; page_colleague colleague=Noreen Walsh, bay=5
    - log job j 6284 as done and show the morning inspection checklist => log_job job=J-6284; show_checklist checklist=Morning Inspection
    - close bay two stop the belt => close_bay bay=2; stop_machine machine=conveyor
    - Start the coolant pump, start a 20-minute timer, and open bay 16. => start_machine machine=coolant pump; start_timer minutes=20; open_bay bay=16
    - close bays twelve and fourteen => close_bay bay=12, bay=14
    - turn off the band saw and when is the lathe due for service => stop_machine machine=band saw; next_service machine=lathe
    - Open bay 9, but don't start the conveyor. => open_bay bay=9
    - bay four door up bay six door down => open_bay bay=4; close_bay bay=6
    - call Philippa Rowe and while you're at it shut bay twenty => page_colleague colleague=Philippa Rowe; close_bay bay=20
  correction:
    - stop the band saw no the table saw => stop_machine machine=table saw
    - Open bay 6, sorry, bay 16. => open_bay bay=16
    - start I mean stop the conveyor => stop_machine machine=conveyor
    - set the lathe to six hundred no wait seven hundred rpm => set_speed machine=lathe, rpm=700
    - Page Declan Tully. Actually, make that Gordon Pruitt. => page_colleague colleague=Gordon Pruitt
    - timer for thirty minutes correction forty five => start_timer minutes=45
    - log job a 7712 sorry a 7721 => log_job job=A-7721
    - Close bay 5. Hang on, ignore that. Start the air compressor. => start_machine machine=air compressor
    - start the hydraulic press no wait don't => none
    - send Annika Strand to bay two I mean three => page_colleague colleague=Annika Strand, bay=3
    - Turn the dust extractor off, no, on. => start_machine machine=dust extractor
    - page Leroy Baptiste oh never mind => none
    - run the drill press or rather the milling machine at 1400 rpm => set_speed machine=milling machine, rpm=1400
    - change the lathe from 400 to 650 rpm => set_speed machine=lathe, rpm=650
  repetition:
    - stop stop stop the conveyor => stop_machine machine=conveyor
    - Open bay seven, um, seven. => open_bay bay=7
    - start the hy- hydraulic press => start_machine machine=hydraulic press
    - page Bartek Bartek Nowicki => page_colleague colleague=Bartek Nowicki
    - Close bay 18. Close bay 18. Close bay 18. Close bay 18. => close_bay bay=18
    - start a timer for thirty thirty minutes => start_timer minutes=30
    - set the the lathe to to five hun- five hundred rpm => set_speed machine=lathe, rpm=500
    - I need, I need the laser, laser cutter off. => stop_machine machine=laser cutter
    - close bay twelve twelve => close_bay bay=12
    - show the fork forklift safety checklist => show_checklist checklist=Forklift Safety
  repeated-number:
    - log job k five five three eight as done => log_job job=K-5538
    - Mark job T twenty twenty complete. => log_job job=T-2020
    - sign off job r seven seven seven seven => log_job job=R-7777
    - job m one two one two is finished => log_job job=M-1212
    - Log job B, nine, zero, zero, four. => log_job job=B-9004
    - complete work order h forty four forty four => log_job job=H-4444
  unit:
    - start a timer for four hours => start_timer minutes=240
    - Set a half-hour timer. => start_timer minutes=30
    - count down an hour and twenty minutes => start_timer minutes=80
    - timer for one hundred and twenty seconds => start_timer minutes=2
    - Remind me in three quarters of an hour. => start_timer minutes=45
    - I need a timer for 1.5 hours => start_timer minutes=90
    - set the lathe to fifty percent => set_speed machine=lathe, rpm=?
    - set the conveyor to twenty feet per minute => set_speed machine=conveyor, rpm=?
  partial-name:
    - page Salma => page_colleague colleague=Salma Idrissi
    - Call Mr. Kessler to bay 3. => page_colleague colleague=Warren Kessler, bay=3
    - page Carlos => page_colleague colleague=?
    - get me Tully => page_colleague colleague=?
    - Turn off the compressor. => stop_machine machine=air compressor
    - start the grinder => start_machine machine=surface grinder
    - start the saw => start_machine machine=?
    - Switch on the press. => start_machine machine=?
    - show the lubrication checklist => show_checklist checklist=Weekly Lubrication
    - send Nowicki to bay eleven => page_colleague colleague=Bartek Nowicki, bay=11
  unknown-name:
    - page Stefan Nowicki => page_colleague colleague=Stefan Nowicki
    - Call Gordon Ashby to bay 8. => page_colleague colleague=Gordon Ashby, bay=8
    - can you page Carlos Whitman => page_colleague colleague=Carlos Whitman
    - show the evening inspection checklist => show_checklist checklist=evening inspection
    - Open the Ladder Safety checklist. => show_checklist checklist=Ladder Safety
    - please page Brenda Tully => page_colleague colleague=Brenda Tully
  title:
    - show the lock out and tag out checklist => show_checklist checklist=Lock Out and Tag Out
    - Bring up the Do Not Operate checklist. => show_checklist checklist=Do Not Operate
    - show me before you start => show_checklist checklist=Before You Start
    - open the end of shift checklist => show_checklist checklist=End of Shift
    - Display Stop and Think. => show_checklist checklist=Stop and Think
    - I need the checklist for no load test => show_checklist checklist=No Load Test
    - show the is it safe checklist => show_checklist checklist=Is It Safe
    - Put What If Analysis on the screen. => show_checklist checklist=What If Analysis
    - bring up after hours access => show_checklist checklist=After Hours Access
    - show go no go gauges and page Will Chandler => show_checklist checklist=Go No Go Gauges; page_colleague colleague=Will Chandler
  reference:
    - the conveyor is jammed stop it => stop_machine machine=conveyor
    - Bay 10 is still open, close it. => close_bay bay=10
    - I can't lift this alone page Leroy Baptiste => page_colleague colleague=Leroy Baptiste
    - the dust extractor isn't on so switch it on => start_machine machine=dust extractor
  near-domain:
    - stop messing around => none
    - Hand me the 10 millimeter wrench. => none
    - open the toolbox => none
    - sweep out bay four => none
    - Order a new blade for the band saw. => none
    - turn to page twelve => none
    - start a fresh pot of coffee => none
    - Anyone fancy a pint after work? => none
    - my daughter starts school on Monday => none
    - yes that's fine => none
    - Mind your fingers. => none
    - If you enjoyed this video, hit the subscribe button. => none
