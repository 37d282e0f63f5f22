# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  device:
    values: [Stehlampe, Deckenlicht, {value: Fernseher, synonyms: [TV]}, Kaffeemaschine, Ventilator, Radio, Wasserkocher, Lichterkette,
      Luftreiniger]
    closed: true
  room: [Küche, Wohnzimmer, Schlafzimmer, {value: Bad, synonyms: [Badezimmer]}, Kinderzimmer, Arbeitszimmer, Flur, Esszimmer, Wintergarten]
  contact: [Jürgen Maier, Sabine Krüger, Holger Krüger, Annegret Voß, Thomas Lindner, Thomas Reuter, Mehmet Aydin, Friederike Stahl,
    Lukas Brandner, Birgit Seiler, {value: Oma, synonyms: [Großmutter]}]
  song: [Goldener Herbst, Leise Wellen, Roter Mond, Stadt aus Glas, Sommerregen, Geh nicht fort, Salz und Pfeffer, Nie wieder Montag,
    Bist du noch wach, Morgen früh, Alles außer dir, Weit weit weg]
  degrees: {type: number, min: 5, max: 30}
  minutes: {type: number, min: 1, max: 300}
examples:
  device_on:
    - schalte die [device:Stehlampe] ein
    - mach den [device:Fernseher] an
    - "[device:Radio] an"
    - schalte das [device:Deckenlicht] im [room:Flur] ein
    - kannst du die [device:Kaffeemaschine] einschalten
    - bitte den [device:Ventilator] anmachen
    - mach in der [room:Küche] das [device:Radio] an
    - starte den [device:Wasserkocher]
    - schalte die [device:Lichterkette] und die [device:Stehlampe] an
    - "[device:Luftreiniger] im [room:Schlafzimmer] einschalten"
    - mach bitte den [device:TV=Fernseher] an
    - ich möchte das [device:Deckenlicht] anhaben
  device_off:
    - schalte die [device:Kaffeemaschine] aus
    - mach das [device:Radio] aus
    - "[device:Fernseher] aus"
    - schalte die [device:Stehlampe] im [room:Wohnzimmer] aus
    - kannst du den [device:Ventilator] ausschalten
    - bitte die [device:Lichterkette] ausmachen
    - mach im [room:Bad] das [device:Deckenlicht] aus
    - stoppe den [device:Luftreiniger]
    - schalte den [device:Fernseher] und das [device:Radio] aus
    - "[device:Deckenlicht] im [room:Kinderzimmer] ausschalten"
    - mach bitte den [device:Wasserkocher] aus
    - schalte den [device:TV=Fernseher] ab
  open_shutters:
    - öffne die Rollläden
    - öffne den Rollladen im [room:Schlafzimmer]
    - fahr die Rollläden in der [room:Küche] hoch
    - Rollladen im [room:Badezimmer=Bad] hoch
    - mach die Rollläden im [room:Wohnzimmer] auf
    - kannst du die Rollläden im [room:Esszimmer] öffnen
    - bitte die Rollläden hochfahren
    - öffne die Rollläden im [room:Flur] und im [room:Arbeitszimmer]
    - Rollläden auf
    - im [room:Wintergarten] die Rollläden hoch bitte
  close_shutters:
    - schließe die Rollläden
    - schließ den Rollladen im [room:Kinderzimmer]
    - fahr die Rollläden im [room:Wohnzimmer] runter
    - Rollladen in der [room:Küche] runter
    - mach die Rollläden im [room:Schlafzimmer] zu
    - kannst du die Rollläden im [room:Bad] schließen
    - bitte die Rollläden runterfahren
    - schließe die Rollläden im [room:Esszimmer] und im [room:Wintergarten]
    - Rollläden zu
    - im [room:Arbeitszimmer] die Rollläden runter bitte
  set_temperature:
    - stell die Heizung auf [degrees:zwanzig=20] Grad
    - stell die Temperatur im [room:Bad] auf [degrees:23] Grad
    - Heizung im [room:Wohnzimmer] auf [degrees:einundzwanzig=21] Grad
    - mach es [degrees:22] Grad warm
    - kannst du die Heizung in der [room:Küche] auf [degrees:neunzehn=19] Grad stellen
    - "[degrees:achtzehn=18] Grad im [room:Schlafzimmer] bitte"
    - dreh die Heizung auf [degrees:vierundzwanzig=24]
    - ich möchte [degrees:20] Grad im [room:Arbeitszimmer]
    - Temperatur auf [degrees:siebzehn=17] Grad senken
    - ändere die Temperatur
  set_timer:
    - stell einen Timer auf [minutes:zehn=10] Minuten
    - Timer für [minutes:25] Minuten
    - starte einen Timer für [minutes:fünf=5] Minuten
    - kannst du einen Timer auf [minutes:vierzig=40] Minuten stellen
    - erinnere mich in [minutes:fünfzehn=15] Minuten
    - "[minutes:acht=8] Minuten Timer bitte"
    - stell einen Timer
    - ich brauche einen Timer für [minutes:90] Minuten
    - Eieruhr auf [minutes:sechs=6] Minuten
    - bitte einen Timer über [minutes:dreißig=30] Minuten
  call_contact:
    - ruf [contact:Jürgen Maier] an
    - "[contact:Sabine Krüger] anrufen"
    - kannst du [contact:Annegret Voß] anrufen
    - ich möchte mit [contact:Thomas Lindner] telefonieren
    - ruf bitte [contact:Oma] an
    - verbinde mich mit [contact:Mehmet Aydin]
    - wähle die Nummer von [contact:Friederike Stahl]
    - ich will jemanden anrufen
    - starte einen Anruf mit [contact:Holger Krüger]
    - rufe [contact:Lukas Brandner] an
  play_song:
    - spiel [song:Goldener Herbst]
    - spiele das Lied [song:Leise Wellen]
    - ich möchte [song:Roter Mond] hören
    - kannst du [song:Stadt aus Glas] spielen
    - spiel Musik
    - bitte [song:Sommerregen] abspielen
    - spiel mir [song:Leise Wellen] vor
    - leg [song:Roter Mond] auf
    - starte den Song [song:Goldener Herbst]
    - spiel den Titel [song:Sommerregen] ab
  get_weather: [wie wird das Wetter, regnet es heute, wie ist das Wetter draußen, brauche ich einen Schirm, wie warm ist es draußen,
    Wetterbericht bitte, was sagt die Wettervorhersage, scheint heute die Sonne, sag mir das Wetter, wird es heute kalt]
  confirm: [ja, ja bitte, genau, richtig, das stimmt, mach das, okay, in Ordnung, ja gerne, einverstanden]
  deny: [nein, nein danke, falsch, abbrechen, lieber nicht, das ist falsch, vergiss es, lass es, doch nicht, auf keinen Fall]
  none: [wo ist mein Schlüssel, das Essen ist fertig, hast du die Katze gefüttert, was für ein Tag, zieh dir die Schuhe aus,
    ich gehe kurz einkaufen, wer hat das Spiel gewonnen, der Zug hatte Verspätung, räum dein Zimmer auf, wie alt ist der Bundespräsident]
cases:
  plain:
    - wirf die Kaffeemaschine an => device_on device=Kaffeemaschine
    - Knips mal die Stehlampe an. => device_on device=Stehlampe
    - aktiviere den Luftreiniger => device_on device=Luftreiniger
    - sei so gut und schalt das Radio ein => device_on device=Radio
    - Ich hätte gern die Lichterkette an. => device_on device=Lichterkette
    - stell den Ventilator ab => device_off device=Ventilator
    - knips das Deckenlicht im Flur aus => device_off device=Deckenlicht, room=Flur
    - Du kannst den Fernseher jetzt ausmachen. => device_off device=Fernseher
    - es wäre nett wenn du das Radio ausschaltest => device_off device=Radio
    - vergiss nicht die Kaffeemaschine auszuschalten => device_off device=Kaffeemaschine
    - Zieh die Rollläden im Kinderzimmer hoch. => open_shutters room=Kinderzimmer
    - einmal die Rollläden in der Küche aufmachen danke => open_shutters room=Küche
    - tu mir den Gefallen und öffne den Rollladen im Bad => open_shutters room=Bad
    - Lass die Rollläden im Esszimmer herunter. => close_shutters room=Esszimmer
    - so jetzt bitte im Flur den Rollladen zumachen => close_shutters room=Flur
    - runter mit den Rollläden => close_shutters
    - Heiz das Bad auf 24 Grad. => set_temperature room=Bad, degrees=24
    - regle die Heizung im Flur auf sechzehn Grad => set_temperature room=Flur, degrees=16
    - ich hätte es gern zweiundzwanzig Grad im Wohnzimmer => set_temperature degrees=22, room=Wohnzimmer
    - Erhöhe die Temperatur auf 25 Grad. => set_temperature degrees=25
    - sag mir in zwölf Minuten Bescheid => set_timer minutes=12
    - setz mal einen Timer auf sieben Minuten => set_timer minutes=7
    - Lass einen Countdown von 20 Minuten laufen. => set_timer minutes=20
    - klingel mal bei Birgit Seiler durch => call_contact contact=Birgit Seiler
    - hol mir Thomas Reuter ans Telefon => call_contact contact=Thomas Reuter
    - Ich würde gern mit Mehmet Aydin sprechen. => call_contact contact=Mehmet Aydin
    - entschuldige ruf doch mal die Großmutter an => call_contact contact=Oma
    - lass mal Sommerregen laufen => play_song song=Sommerregen
    - Ich habe Lust auf das Lied Roter Mond. => play_song song=Roter Mond
    - gib den Titel Leise Wellen wieder => play_song song=Leise Wellen
    - wie sieht es mit dem Wetter aus => get_weather
    - Soll es heute schneien? => get_weather
    - jawohl das passt => confirm
    - ja klar leg los => confirm
    - Nee, lass mal. => deny
  polite-question:
    - würdest du bitte den Wasserkocher anschalten => device_on device=Wasserkocher
    - Könnten Sie die Rollläden im Schlafzimmer schließen? => close_shutters room=Schlafzimmer
    - magst du mal Friederike Stahl anrufen => call_contact contact=Friederike Stahl
    - machst du bitte die Stehlampe aus => device_off device=Stehlampe
    - Wäre es möglich, die Heizung auf 21 Grad zu stellen? => set_temperature degrees=21
    - kann ich einen Timer für neun Minuten haben => set_timer minutes=9
  sound:
    - ruf Jürgen Meyer an => call_contact contact=Jürgen Maier
    - Ruf Anne Gret Foss an. => call_contact contact=Annegret Voß
    - mach die Steh Lampe an => device_on device=Stehlampe
    - spiel statt aus Glas => play_song song=Stadt aus Glas
    - Spiel leise Welten. => play_song song=Leise Wellen
    - schalte den Wenti Lator aus => device_off device=Ventilator
  keyword-sound:
    - mach den Fernseher Haus => device_off device=Fernseher
    - Ruth Lukas Brandner an. => call_contact contact=Lukas Brandner
    - fahr die Rollläden im Bad Hoh => open_shutters room=Bad
    - schallte das Radio ein => device_on device=Radio
  list:
    - mach die Lichterkette an @0.93 | mach die Lichterkette aus @0.03 => device_on device=Lichterkette
    - Schalte den Luftreiniger aus. @0.7 | Schalte den Luftreiniger ein. @0.2 => device_off device=Luftreiniger
    - Rollläden im Flur runter | Rollläden im Flur rauf => close_shutters room=Flur
    - Huf Bier gibt Seile an | ruf Birgit Seiler an => call_contact contact=Birgit Seiler
    - Timer auf 13 Minuten. @-1.1 | Timer auf 30 Minuten. @-6.8 => set_timer minutes=13
    - ist das Radio aus @0.9 | mach das Radio aus @0.04 => none
    - spiel rot am Mund @0.46 | spiel roter Mond @0.43 => play_song song=Roter Mond
    - nein @0.85 | fein @0.08 | ja @0.02 => deny
  negation:
    - mach den Fernseher nicht an => none or deny
    - Bitte ruf Holger Krüger nicht an. => none or deny
    - ich brauche keinen Timer => none or deny
    - die Rollläden auf keinen Fall öffnen => none or deny
    - Du sollst das Radio nicht ausschalten. => none or deny
    - spiel niemals Sommerregen => none or deny
    - das stimmt so nicht => deny
    - Nein, das ist nicht in Ordnung. => deny
    - schalte die Stehlampe ein nicht das Deckenlicht => device_on device=Stehlampe
    - ruf nicht Sabine Krüger an sondern Jürgen Maier => call_contact contact=Jürgen Maier
  question:
    - ist die Kaffeemaschine noch an => none
    - Sind die Rollläden im Bad zu? => none
    - hat Thomas Reuter angerufen => none
    - wer hat den Ventilator eingeschaltet => none
    - Steht die Heizung auf 20 Grad? => none
    - wie lange läuft der Timer noch => none
    - warum ist das Deckenlicht aus => none
    - Habe ich den Wasserkocher ausgemacht? => none
  statement:
    - ich habe die Rollläden schon zugemacht => none
    - Annegret Voß ruft jeden Sonntag an. => none
    - er hat gesagt er macht den Fernseher gleich aus => none
    - gestern waren es achtzehn Grad im Schlafzimmer => none
    - Die Lichterkette war die ganze Nacht an. => none
    - auf der Hochzeit haben sie Roter Mond gespielt => none
  modifier:
    - schalte alles aus außer der Stehlampe => none
    - Mach das Radio in zehn Minuten aus. => none
    - öffne die Rollläden morgen um sieben => none
    - schließ alle Rollläden bis auf den in der Küche => none
    - Schalte den Ventilator ein, wenn es zu warm wird. => none
    - ruf Oma nach dem Essen an => none
    - fahr die Rollläden nur zur Hälfte runter => none
    - Mach den Luftreiniger für eine Stunde an. => none
  several-commands:
    - mach den Fernseher aus und das Radio an => device_off device=Fernseher; device_on device=Radio
    - Schließ die Rollläden und schalte die Stehlampe ein. => close_shutters; device_on device=Stehlampe
    - stell einen Timer auf elf Minuten und ruf dann Oma an => set_timer minutes=11; call_contact contact=Oma
    - stell die Heizung im Bad auf 22 Grad und im Flur auf 17 Grad => set_temperature room=Bad, degrees=22; set_temperature room=Flur, degrees=17
    - Kaffeemaschine an. Rollläden hoch. Spiel Goldener Herbst. => device_on device=Kaffeemaschine; open_shutters; play_song song=Goldener Herbst
    - mach den Ventilator und den Luftreiniger aus => device_off device=Ventilator, device=Luftreiniger
    - fahr die Rollläden in der Küche hoch und im Schlafzimmer runter => open_shutters room=Küche; close_shutters room=Schlafzimmer
    - Schalte den Wasserkocher ein, und wie wird das Wetter? => device_on device=Wasserkocher; get_weather
  correction:
    - mach das Radio an nein den Fernseher => device_on device=Fernseher
    - Timer auf zehn, äh, ich meine zwanzig Minuten. => set_timer minutes=20
    - ruf Thomas Lindner an ach nee Thomas Reuter => call_contact contact=Thomas Reuter
    - öffne Entschuldigung schließe die Rollläden im Bad => close_shutters room=Bad
    - Spiel Sommerregen. Nein, warte. Spiel Leise Wellen. => play_song song=Leise Wellen
    - stell die Heizung auf neunzehn oder besser einundzwanzig Grad => set_temperature degrees=21
    - schalte die Kaffeemaschine ein ach vergiss es => none or deny
    - Mach die Lichterkette an, Quatsch, aus. => device_off device=Lichterkette
  repetition:
    - mach mach die die Stehlampe aus => device_off device=Stehlampe
    - Ruf Frie- Friederike Stahl an. => call_contact contact=Friederike Stahl
    - Heizung auf achtzehn ähm achtzehn Grad => set_temperature degrees=18
    - stell einen Timer auf zwanzig zwanzig Minuten => set_timer minutes=20
    - Ventilator aus. Ventilator aus. Ventilator aus. => device_off device=Ventilator
    - öffne die Rollläden im Wohn Wohnzimmer => open_shutters room=Wohnzimmer
  repeated-number:
    - stell die Heizung auf zwanzig Grad und einen Timer auf zwanzig Minuten => set_temperature degrees=20; set_timer minutes=20
    - Timer auf zwei Stunden zwei Minuten. => set_timer minutes=122
  unit:
    - stell einen Timer auf drei Stunden => set_timer minutes=180
    - Timer für eine halbe Stunde. => set_timer minutes=30
    - erinnere mich in anderthalb Stunden => set_timer minutes=90
    - starte einen Timer für eine Viertelstunde => set_timer minutes=15
    - Stell die Heizung auf 20 Prozent. => set_temperature degrees=?
  partial-name:
    - ruf Mehmet an => call_contact contact=Mehmet Aydin
    - Ruf bitte Frau Seiler an. => call_contact contact=Birgit Seiler
    - ruf Thomas an => call_contact contact=?
    - Krüger anrufen => call_contact contact=?
    - Verbinde mich mit Herrn Brandner. => call_contact contact=Lukas Brandner
  unknown-name:
    - ruf Petra Lindner an => call_contact contact=Petra Lindner
    - Spiel Blauer Mond. => play_song song=Blauer Mond
    - öffne die Rollläden im Gästezimmer => open_shutters room=Gästezimmer
    - kannst du Jürgen Albrecht anrufen => call_contact contact=Jürgen Albrecht
  title:
    - spiel Geh nicht fort => play_song song=Geh nicht fort
    - Spiele Salz und Pfeffer. => play_song song=Salz und Pfeffer
    - ich möchte nie wieder Montag hören => play_song song=Nie wieder Montag
    - spiel das Lied bist du noch wach => play_song song=Bist du noch wach
    - Spiel den Titel Morgen früh. => play_song song=Morgen früh
    - spiel alles außer dir => play_song song=Alles außer dir
    - leg weit weit weg auf => play_song song=Weit weit weg
  near-domain:
    - mach die Haustür zu => none
    - Heiz den Backofen auf 200 Grad vor. => none
    - zieh dir eine Jacke an => none
    - der Bus kommt in zwölf Minuten => none
    - Kinder, ab ins Bett! => none
    - Untertitelung des Senders, bis zum nächsten Mal. => none
