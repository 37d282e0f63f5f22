# Model-written and model-labelled. benchmarks/command_cases.py describes the format.
catalog:
  device: {values: [Beamer, Drucker, Kaffeemaschine, Klimaanlage, Ventilator, Schreibtischlampe, Luftreiniger, Monitor, Scanner], closed: true}
  area: {values: [Foyer, Großraumbüro, Archiv, Sekretariat, Teeküche, Kantine, Labor], closed: true}
  room: [Zugspitze, Bodensee, Schwarzwald, Helgoland, Sturm und Drang, Atelier Nord, Atelier Süd, Alte Druckerei, Loreley]
  colleague: [Annegret Wiesner, Tobias Kranich, Tobias Lindqvist, Meike Rothaupt, Cem Yildirim, Friederike Seidel, Rainer Mayrhofer,
    Svenja Oberländer, Jörg Feldkamp, Katrin Dombrowski, Katrin Eichholz, Philipp Neuhaus]
  presentation: [Quartalszahlen, Markenstrategie, Jahresrückblick, Sicherheitsunterweisung, Vertriebsplanung, Chancen und Risiken,
    Nie wieder Papier, Was wollen unsere Kunden, Nein sagen lernen, Schritt für Schritt, Kein Tag ohne Backup, Arbeiten von morgen]
  extension: {type: code, pattern: '\d{4}'}
  minutes: {type: number, min: 1, max: 480}
examples:
  device_on:
    - schalte den [device:Beamer] ein
    - mach die [device:Kaffeemaschine] an
    - bitte den [device:Drucker] einschalten
    - '[device:Ventilator] an'
    - kannst du die [device:Klimaanlage] anmachen
    - starte den [device:Luftreiniger]
    - schalt mal die [device:Schreibtischlampe] an
    - mach bitte den [device:Monitor] an
    - '[device:Scanner] einschalten'
    - ich brauche den [device:Beamer]
    - schalte den [device:Drucker] und den [device:Scanner] ein
    - die [device:Klimaanlage] bitte an
  device_off:
    - schalte den [device:Drucker] aus
    - mach den [device:Ventilator] aus
    - bitte die [device:Kaffeemaschine] ausschalten
    - '[device:Beamer] aus'
    - kannst du den [device:Monitor] ausmachen
    - stopp den [device:Luftreiniger]
    - schalt mal die [device:Klimaanlage] ab
    - mach bitte die [device:Schreibtischlampe] aus
    - '[device:Scanner] ausschalten'
    - der [device:Beamer] kann aus
    - schalte den [device:Monitor] und den [device:Ventilator] aus
  blinds_up:
    - fahr die Jalousien im [area:Foyer] hoch
    - Jalousien hoch
    - öffne die Jalousie in der [area:Teeküche]
    - mach die Rollos im [area:Archiv] auf
    - bitte die Jalousien im [area:Großraumbüro] hochfahren
    - kannst du im [area:Labor] die Jalousien öffnen
    - zieh das Rollo im [area:Sekretariat] hoch
    - in der [area:Kantine] die Jalousien nach oben
    - mach alle Jalousien auf
    - Rollos im [area:Foyer] und im [area:Labor] hoch
  blinds_down:
    - fahr die Jalousien im [area:Labor] runter
    - Jalousien runter
    - schließe die Jalousie im [area:Sekretariat]
    - mach die Rollos in der [area:Kantine] zu
    - bitte die Jalousien im [area:Foyer] herunterfahren
    - kannst du im [area:Großraumbüro] die Jalousien schließen
    - lass das Rollo in der [area:Teeküche] runter
    - im [area:Archiv] die Jalousien nach unten
    - mach alle Jalousien zu
    - Rollos im [area:Archiv] und im [area:Sekretariat] runter
  book_room:
    - buche den Raum [room:Zugspitze]
    - reserviere [room:Bodensee]
    - ich brauche den Besprechungsraum [room:Schwarzwald]
    - bitte Raum [room:Helgoland] buchen
    - kannst du [room:Atelier Nord] für mich reservieren
    - buch mir einen Raum
    - ich möchte den Raum [room:Loreley] buchen
    - blocke den Konferenzraum [room:Bodensee]
    - Raum [room:Alte Druckerei] reservieren
    - trag mich für Raum [room:Zugspitze] ein
  call_colleague:
    - ruf [colleague:Annegret Wiesner] an
    - verbinde mich mit [colleague:Tobias Kranich]
    - ich möchte mit [colleague:Meike Rothaupt] sprechen
    - bitte [colleague:Cem Yildirim] anrufen
    - kannst du [colleague:Friederike Seidel] anrufen
    - Anruf bei [colleague:Jörg Feldkamp]
    - wähle die Nummer von [colleague:Katrin Dombrowski]
    - ruf mal bei [colleague:Svenja Oberländer] an
    - stell mich zu [colleague:Annegret Wiesner] durch
    - rufe bitte [colleague:Philipp Neuhaus] an
    - ich will telefonieren
  dial_extension:
    - wähle die Durchwahl [extension:vier sieben eins zwei=4712]
    - Durchwahl [extension:3058]
    - ruf die Durchwahl [extension:zwei null neun sechs=2096] an
    - verbinde mich mit Apparat [extension:8143]
    - bitte Nebenstelle [extension:fünf drei acht eins=5381] wählen
    - wähl die [extension:6270]
    - Apparat [extension:eins neun vier drei=1943] anrufen
    - kannst du die Durchwahl [extension:7405] wählen
    - stell mich zur Nebenstelle [extension:neun zwei sechs fünf=9265] durch
    - ich brauche die Durchwahl [extension:1839]
  set_timer:
    - stell einen Timer auf [minutes:zehn=10] Minuten
    - Timer [minutes:25] Minuten
    - starte einen Timer für [minutes:fünf=5] Minuten
    - erinnere mich in [minutes:dreißig=30] Minuten
    - bitte einen Timer für [minutes:45] Minuten stellen
    - kannst du einen Timer auf [minutes:fünfzehn=15] Minuten setzen
    - Countdown über [minutes:drei=3] Minuten
    - sag mir in [minutes:20] Minuten Bescheid
    - stell einen Timer
    - ich brauche einen Timer für [minutes:neunzig=90] Minuten
  show_presentation:
    - zeig die Präsentation [presentation:Quartalszahlen]
    - öffne die Präsentation [presentation:Markenstrategie]
    - starte die Folien [presentation:Jahresrückblick]
    - bitte die Präsentation [presentation:Vertriebsplanung] anzeigen
    - kannst du den Vortrag [presentation:Sicherheitsunterweisung] öffnen
    - Präsentation [presentation:Jahresrückblick]
    - ich möchte die Folien [presentation:Markenstrategie] sehen
    - zeig mir [presentation:Vertriebsplanung]
    - lade den Vortrag [presentation:Quartalszahlen]
    - starte die Präsentation
  confirm: [ja, ja bitte, genau, richtig, das stimmt, in Ordnung, okay, ja mach das, korrekt, einverstanden, passt]
  deny: [nein, nein danke, falsch, das stimmt nicht, lieber nicht, abbrechen, auf keinen Fall, nee, lass das, das ist verkehrt]
  none: [guten Morgen zusammen, was gibt es heute zu essen, ich war gestern im Kino, der Zug hatte Verspätung, schönes Wochenende,
    wo ist mein Schlüssel, wie wird das Wetter, die Rechnung ging an den Kunden, erzähl einen Witz, wir sehen uns nachher]
cases:
  plain:
    - schalte bitte den Luftreiniger ein => device_on device=Luftreiniger
    - Mach den Scanner aus. => device_off device=Scanner
    - fahr die Jalousien in der Kantine hoch => blinds_up area=Kantine
    - mach im Foyer die Rollos zu => blinds_down area=Foyer
    - Reserviere bitte den Raum Helgoland. => book_room room=Helgoland
    - ruf doch mal Rainer Mayrhofer an => call_colleague colleague=Rainer Mayrhofer
    - stell den Timer auf zwölf Minuten => set_timer minutes=12
    - Wähle die Durchwahl 5926. => dial_extension extension=5926
    - zeige uns die Präsentation Markenstrategie => show_presentation presentation=Markenstrategie
    - ja genau so => confirm
    - Nein, das ist falsch. => deny
    - die Schreibtischlampe anschalten => device_on device=Schreibtischlampe
    - Klimaanlage abschalten bitte => device_off device=Klimaanlage
    - Verbinden Sie mich bitte mit Katrin Eichholz. => call_colleague colleague=Katrin Eichholz
    - öffne jetzt die Rollos im Sekretariat => blinds_up area=Sekretariat
    - schließ die Jalousien im Labor und im Archiv => blinds_down area=Labor, area=Archiv
    - Buch uns den Raum Schwarzwald, danke. => book_room room=Schwarzwald
    - setz einen Timer auf fünfunddreißig Minuten => set_timer minutes=35
    - mach den Beamer wieder an => device_on device=Beamer
    - Schalten Sie den Ventilator aus. => device_off device=Ventilator
    - verbinde mich mit der Nebenstelle drei eins sieben vier => dial_extension extension=3174
    - öffne mal die Folien Quartalszahlen => show_presentation presentation=Quartalszahlen
    - Ja, das ist richtig. => confirm
    - nee lieber doch nicht => deny
    - ich würde gern mit Jörg Feldkamp telefonieren => call_colleague colleague=Jörg Feldkamp
    - Wirf mal die Kaffeemaschine an. => device_on device=Kaffeemaschine
    - sei so gut und knips die Schreibtischlampe aus => device_off device=Schreibtischlampe
    - hol mir Meike Rothaupt ans Telefon => call_colleague colleague=Meike Rothaupt
    - Die Jalousien im Großraumbüro sollen runter. => blinds_down area=Großraumbüro
    - wir hätten gern den Raum Loreley reserviert => book_room room=Loreley
    - gib mir in acht Minuten ein Signal => set_timer minutes=8
    - Bring die Folien Vertriebsplanung auf die Leinwand. => show_presentation presentation=Vertriebsplanung
    - aktiviere den Luftreiniger => device_on device=Luftreiniger
    - deaktiviere die Klimaanlage => device_off device=Klimaanlage
    - Klingel kurz bei Cem Yildirim durch. => call_colleague colleague=Cem Yildirim
    - es wäre nett wenn du die Rollos in der Teeküche hochziehst => blinds_up area=Teeküche
    - du darfst den Drucker jetzt abstellen => device_off device=Drucker
    - Jawohl, so machen wir es. => confirm
    - bloß nicht => deny
    - sichere uns den Konferenzraum Atelier Süd => book_room room=Atelier Süd
    - Lass uns Svenja Oberländer anrufen. => call_colleague colleague=Svenja Oberländer
    - senk die Jalousien im Sekretariat ab => blinds_down area=Sekretariat
    - lass einen Timer von vierzig Minuten laufen => set_timer minutes=40
    - Ich bitte dich, den Monitor einzuschalten. => device_on device=Monitor
    - tu mir den Gefallen und mach den Beamer aus => device_off device=Beamer
    - einmal den Jahresrückblick zeigen bitte => show_presentation presentation=Jahresrückblick
    - Ich muss dringend Philipp Neuhaus sprechen. => call_colleague colleague=Philipp Neuhaus
    - so dann mal rauf mit den Jalousien => blinds_up
    - setz den Ventilator in Gang => device_on device=Ventilator
    - Probier es bitte unter der Durchwahl 2681. => dial_extension extension=2681
  polite-question:
    - könntest du den Scanner einschalten => device_on device=Scanner
    - Würden Sie bitte die Jalousien im Archiv schließen? => blinds_down area=Archiv
    - Machst du mal die Kaffeemaschine aus? => device_off device=Kaffeemaschine
    - rufst du bitte Tobias Lindqvist an => call_colleague colleague=Tobias Lindqvist
    - magst du uns den Raum Bodensee buchen => book_room room=Bodensee
    - kann ich bitte mit Friederike Seidel sprechen => call_colleague colleague=Friederike Seidel
    - Wärst du so nett, einen Timer auf 18 Minuten zu stellen? => set_timer minutes=18
    - können wir die Rollos im Labor hochfahren => blinds_up area=Labor
  near-domain:
    - entkalke die Kaffeemaschine => none
    - Schreib Meike Rothaupt eine E-Mail. => none
    - Storniere den Raum Zugspitze. => none or deny
    - mach das Fenster im Labor auf => none
    - lösche die Präsentation Quartalszahlen => none
    - bestell Toner für den Drucker => none
    - Buche einen Flug nach Lissabon. => none
    - schließ die Tür zum Archiv ab => none
    - lass die Jalousien im Foyer reparieren => none
    - Druck die Folien Markenstrategie aus. => none
    - stell die Heizung auf zwanzig Grad => none
    - trag Jörg Feldkamp als krank ein => none
  sound:
    - ruf Maike Rothaupt an => call_colleague colleague=Meike Rothaupt
    - Verbinde mich mit Reiner Meierhofer. => call_colleague colleague=Rainer Mayrhofer
    - Schalte den Biemer ein. => device_on device=Beamer
    - buche den Raum zug spitze => book_room room=Zugspitze
    - ruf anne gret wies na an => call_colleague colleague=Annegret Wiesner
    - reserviere Lore lei => book_room room=Loreley
    - Jalousien im Foaje runter. => blinds_down area=Foyer
    - bitte Dschem Jildirim anrufen => call_colleague colleague=Cem Yildirim
    - mach den Wenti lator aus => device_off device=Ventilator
    - Ruf Jörg fällt Kamp an. => call_colleague colleague=Jörg Feldkamp
  unknown-name:
    - ruf Bernhard Stolze an => call_colleague colleague=Bernhard Stolze
    - Verbinde mich mit Annegret Pohl. => call_colleague colleague=Annegret Pohl
    - Buche den Raum Feldberg. => book_room room=Feldberg
    - zeig die Präsentation Personalentwicklung => show_presentation presentation=Personalentwicklung
    - bitte Lukas Seidel anrufen => call_colleague colleague=Lukas Seidel
    - reserviere den Raum Spreewald => book_room room=Spreewald
  partial-name:
    - ruf Svenja an => call_colleague colleague=Svenja Oberländer
    - Verbinde mich mit Frau Wiesner. => call_colleague colleague=Annegret Wiesner
    - Ruf Tobias an. => call_colleague colleague=?
    - ich möchte mit Katrin sprechen => call_colleague colleague=?
    - bitte Herrn Feldkamp anrufen => call_colleague colleague=Jörg Feldkamp
    - reserviere den Raum Druckerei => book_room room=Alte Druckerei
    - buche das Atelier => book_room room=?
    - Stell mich zu Friederike durch. => call_colleague colleague=Friederike Seidel
  keyword-sound:
    - mach den Drucker Haus => device_off device=Drucker
    - Schallte den Monitor ein. => device_on device=Monitor
    - Jalousien im Labor runder. => blinds_down area=Labor
    - Ruth Philipp Neuhaus an => call_colleague colleague=Philipp Neuhaus
    - stell einen Teimer auf sieben Minuten => set_timer minutes=7
    - fahr die Schalusien im Archiv hoch => blinds_up area=Archiv
  list:
    - schalte den Scanner ein @0.93 | schalte den Scanner aus @0.03 => device_on device=Scanner
    - Mach die Klimaanlage aus. @0.72 | Mach die Klimaanlage an. @0.14 => device_off device=Klimaanlage
    - Ruf mal Kerot Haupt an. | Ruf Meike Rothaupt an. => call_colleague colleague=Meike Rothaupt
    - Buch Edenraum Boden sehe | buche den Raum Bodensee => book_room room=Bodensee
    - Timer auf vierzehn Minuten @-0.4 | Timer auf vierzig Minuten @-5.8 => set_timer minutes=14
    - ruf Tobias Kranich nicht an @0.91 | ruf Tobias Kranich an @0.04 => none or deny
    - Rollos in der Kantine rauf | Rollos in der Kantine auf | Rollos in der Kantine raus => blinds_up area=Kantine
    - Ist der Drucker aus? @0.9 | Mach den Drucker aus. @0.03 => none
    - Schalter den Luft reinigen aus @0.45 | schalte den Luftreiniger aus @0.41 => device_off device=Luftreiniger
    - nein @0.88 | fein @0.06 | ja @0.02 => deny
  negation:
    - schalte den Beamer nicht aus => none or deny
    - Bitte ruf Cem Yildirim nicht an. => none or deny
    - Die Jalousien im Foyer auf keinen Fall runterfahren! => none or deny
    - ich brauche keinen Timer für zehn Minuten => none or deny
    - du sollst den Raum Helgoland nicht buchen => none or deny
    - mach niemals den Luftreiniger aus => none or deny
    - Das ist so nicht korrekt. => deny
    - ich bin nicht einverstanden => deny
    - mach den Drucker an nicht den Scanner => device_on device=Drucker
    - Ruf nicht Tobias Kranich an, sondern Tobias Lindqvist. => call_colleague colleague=Tobias Lindqvist
    - weder den Monitor noch den Beamer einschalten => none or deny
    - die Präsentation Quartalszahlen brauchst du nicht zu öffnen => none or deny
  question:
    - ist die Kaffeemaschine noch an => none
    - Sind die Jalousien im Labor unten? => none
    - Wer hat den Raum Loreley gebucht? => none
    - hat Annegret Wiesner angerufen => none
    - warum ist der Beamer aus => none
    - wie lange läuft der Timer noch => none
    - Hast du den Drucker ausgeschaltet? => none
    - wem gehört die Durchwahl 4390 => none
    - wie schaltet man die Klimaanlage ein => none
    - Wann fahren die Rollos im Foyer hoch? => none
  statement:
    - ich habe den Monitor schon ausgemacht => none
    - Meike Rothaupt hat vorhin angerufen. => none
    - Der Raum Schwarzwald ist bereits gebucht. => none
    - die Jalousien in der Kantine waren den ganzen Tag zu => none
    - die Besprechung hat vierzig Minuten gedauert => none
    - der Hausmeister schaltet abends immer die Klimaanlage aus => none
    - Die Präsentation Jahresrückblick kam gut an. => none
    - Rainer Mayrhofer ruft später zurück => none
  modifier:
    - mach alle Jalousien zu außer im Labor => none
    - Schalte die Kaffeemaschine in zwanzig Minuten aus. => none
    - Fahr die Rollos runter, wenn die Sonne scheint. => none
    - ruf Jörg Feldkamp morgen früh an => none
    - schalte alles bis auf den Drucker aus => none
    - mach den Beamer an sobald die Gäste da sind => none
    - Schalte um 18 Uhr die Klimaanlage ab. => none
    - fahr nach der Mittagspause die Jalousien im Foyer hoch => none
    - falls niemand mehr da ist mach den Ventilator aus => none
    - Mach den Luftreiniger für eine Stunde an. => none
  several-commands:
    - schalte den Beamer ein und fahr die Jalousien runter => device_on device=Beamer; blinds_down
    - Mach den Drucker an und den Scanner aus. => device_on device=Drucker; device_off device=Scanner
    - Buche Raum Helgoland. Ruf danach Cem Yildirim an. => book_room room=Helgoland; call_colleague colleague=Cem Yildirim
    - Rollos im Archiv hoch und im Labor runter => blinds_up area=Archiv; blinds_down area=Labor
    - Kaffeemaschine an Timer sechs Minuten => device_on device=Kaffeemaschine; set_timer minutes=6
    - zeig die Präsentation Vertriebsplanung und stell einen Timer auf zwanzig Minuten => show_presentation presentation=Vertriebsplanung; set_timer minutes=20
    - Monitor aus, Jalousien hoch und dann Meike Rothaupt anrufen. => device_off device=Monitor; blinds_up; call_colleague colleague=Meike Rothaupt
    - bitte den Ventilator ausschalten und die Klimaanlage einschalten => device_off device=Ventilator; device_on device=Klimaanlage
    - reserviere Loreley und wähle die Durchwahl 7318 => book_room room=Loreley; dial_extension extension=7318
    - Schließ die Jalousien im Sekretariat und mach außerdem die Schreibtischlampe an. => blinds_down area=Sekretariat; device_on device=Schreibtischlampe
  correction:
    - schalte den Drucker äh nein den Scanner ein => device_on device=Scanner
    - Ruf Katrin Eichholz an. Nein, Katrin Dombrowski. => call_colleague colleague=Katrin Dombrowski
    - Timer auf zehn, ich meine fünfzehn Minuten. => set_timer minutes=15
    - Jalousien im Foyer hoch Quatsch runter => blinds_down area=Foyer
    - buche den Raum Bodensee oder nein lieber Zugspitze => book_room room=Zugspitze
    - mach den Ventilator an ach nee aus => device_off device=Ventilator
    - Ruf Philipp Neuhaus an. Ach, vergiss es. => none or deny
    - Rollos im Labor Entschuldigung im Archiv schließen => blinds_down area=Archiv
    - wähle die Durchwahl 4127 Korrektur 4172 => dial_extension extension=4172
    - Zeig die Präsentation Quartalszahlen, halt, Jahresrückblick. => show_presentation presentation=Jahresrückblick
  repetition:
    - mach mach den den Beamer aus => device_off device=Beamer
    - Ruf Frie- Friederike Seidel an. => call_colleague colleague=Friederike Seidel
    - Drucker an. Drucker an. Drucker an. => device_on device=Drucker
    - fahr die Jalousien im ähm im Labor Labor hoch => blinds_up area=Labor
    - buche den Raum buche den Raum Schwarzwald => book_room room=Schwarzwald
    - nein nein nein => deny
  repeated-number:
    - Timer auf zwanzig äh zwanzig Minuten => set_timer minutes=20
    - Stell einen Timer auf 12, 12 Minuten. => set_timer minutes=12
    - wähle die Durchwahl fünf fünf drei acht => dial_extension extension=5538
    - Durchwahl zwei sieben sieben sieben => dial_extension extension=2777
    - Verbinde mich mit Apparat eins vier eins vier. => dial_extension extension=1414
    - erinnere mich in vier vier Minuten => set_timer minutes=4
  unit:
    - stell einen Timer auf drei Stunden => set_timer minutes=180
    - Erinnere mich in einer halben Stunde. => set_timer minutes=30
    - Timer für eine Viertelstunde. => set_timer minutes=15
    - starte einen Timer für anderthalb Stunden => set_timer minutes=90
    - Timer auf 120 Sekunden => set_timer minutes=2
    - stell den Timer auf eine Stunde und zehn Minuten => set_timer minutes=70
  title:
    - zeig die Präsentation Chancen und Risiken => show_presentation presentation=Chancen und Risiken
    - Öffne den Vortrag Nie wieder Papier. => show_presentation presentation=Nie wieder Papier
    - Starte die Präsentation Was wollen unsere Kunden? => show_presentation presentation=Was wollen unsere Kunden
    - lade die Folien Nein sagen lernen => show_presentation presentation=Nein sagen lernen
    - buche den Raum Sturm und Drang => book_room room=Sturm und Drang
    - öffne die Präsentation Schritt für Schritt => show_presentation presentation=Schritt für Schritt
    - bitte die Präsentation Kein Tag ohne Backup öffnen => show_presentation presentation=Kein Tag ohne Backup
    - Zeig die Folien Arbeiten von morgen. => show_presentation presentation=Arbeiten von morgen
  reference:
    - der Beamer läuft noch mach ihn aus => device_off device=Beamer
    - Die Kaffeemaschine ist aus. Schalte sie bitte ein. => device_on device=Kaffeemaschine
    - Die Jalousien im Labor sind unten, fahr sie hoch. => blinds_up area=Labor
    - Svenja Oberländer wartet schon ruf sie an => call_colleague colleague=Svenja Oberländer
    - der Raum Helgoland ist frei reserviere ihn => book_room room=Helgoland
    - der Ventilator nervt schalt den ab => device_off device=Ventilator
