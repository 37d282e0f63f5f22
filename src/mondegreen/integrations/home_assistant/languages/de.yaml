# Additions to Home Assistant's German templates, in hassil's syntax.
pronouns: [es, sie, ihn, das]
remark_openers: [es ist, mir ist, uns ist, ich bin, wir sind, ich gehe, wir gehen, ich will schlafen, guten Morgen, gute Nacht]
reason_markers: [weil, damit ich, damit wir, denn es ist]
skip_words: [hey, okay, ok, also, einfach, schnell, kurz, wieder, auch, lieber, ach, ich hätte gern, ich hätte gerne, wir hätten gern, vielleicht, okay nabu, hey jarvis]
room_names: [badezimmer, balkon, büro, esszimmer, flur, garage, garten, gästezimmer, keller, kinderzimmer, küche, schlafzimmer, wohnzimmer]
device_nouns:
  vacuum: [staubsauger, saugroboter]
  lawn_mower: [rasenmäher, mähroboter]
  climate: [thermostat]
rewrites:
  in einer Stunde: in 1 Stunde
  in einer Minute: in 1 Minute
  in einer halben Stunde: in 30 Minuten
  # A delay stands before the verb's particle, and the templates have it first or last.
  '^(\w.*?) (in \w+ (?:Sekunde|Minute|Stunde)n?(?: (?:und )?\w+ (?:Sekunde|Minute)n?)?) (\w[^.!?]*)': '\1 \3 \2'
samples:
  name: [Stehlampe, Deckenventilator, Wasserkocher]
  area: [Küche, Flur, Arbeitszimmer]
  floor: [Obergeschoss, Erdgeschoss]
  timer_name: [Nudeln, Tee, Wäsche, Eier, Ofen, Hausaufgaben, Hefeteig, Reis]
  shopping_list_item: [Milch, Olivenöl, zwei Zitronen, Zahnpasta, Brot und Butter, Küchenpapier, Katzenfutter, Batterien]
  todo_list_item: [Klempner anrufen, Blumen gießen, Miete zahlen, Briefmarken, Müll rausbringen]
  search_query: [Jazz, die Nachrichten, Cellosuiten, Regengeräusche, Schlager, Schlaflieder]
  message: [das Essen ist fertig, wir fahren gleich los, das Taxi ist da, Zeit fürs Bett]
expansion_rules:
  irgendetwas: (<name>|<licht> [<area>])
  zustand: (an|aus|offen|zu|geschlossen|abgeschlossen|kaputt)
targets:
  device: {phrase: "<name>", name_domains: [light, switch, fan, media_player, input_boolean, climate, humidifier]}
  appliance: {phrase: "<name>", name_domains: [switch, fan, input_boolean, humidifier]}
  lamp: {phrase: "<name>", name_domains: [light]}
  valve: {phrase: "<name>", name_domains: [valve], response: valve}
  lock: {phrase: "<name>", name_domains: [lock], response: lock}
  cover: {phrase: "<name>", name_domains: [cover], response: cover}
  area_lights: {phrase: "(<licht>|<lichter>) <area>|<area> (<licht>|<lichter>)", domain: light, response: lights_area}
  lights_here: {phrase: "(<licht>|<lichter>) [<hier>]", domain: light, uses_satellite_area: true, response: lights_area}
paraphrases:
  - intent: HassTurnOn
    targets: [device, valve, area_lights, lights_here]
    sentences:
      - (<machen>|<schalten>|knips[e]|dreh[e]|<stelle>|wirf) <target> (an|ein)
      - <target> (anmachen|anschalten|einschalten|anknipsen|anstellen)
  - intent: HassTurnOn
    targets: [appliance]
    sentences: ["starte <target>", "<target> starten"]
  - intent: HassTurnOn
    targets: [cover]
    sentences: ["(<machen>|<fahren>|zieh[e]) <target> (auf|hoch)", "<target> (aufmachen|hochfahren|öffnen)"]
  - intent: HassTurnOff
    targets: [device, valve, area_lights, lights_here]
    sentences:
      - (<machen>|<schalten>|knips[e]|dreh[e]|<stelle>) <target> (aus|ab)
      - <target> (ausmachen|ausschalten|abschalten|ausknipsen|abstellen)
  - intent: HassTurnOff
    targets: [appliance]
    sentences: ["stopp[e] <target>", "<target> stoppen"]
  - intent: HassTurnOff
    targets: [cover]
    sentences: ["(<machen>|<fahren>|lass[e]) <target> (zu|runter|herunter)", "<target> (zumachen|runterfahren|schließen)"]
  - intent: HassLightSet
    targets: [lamp, area_lights, lights_here]
    response: brightness
    sentences: ["(dimm[e]|<setzen>|<machen>|dreh[e]) <target> auf <brightness> [runter|hoch]", "<target> auf <brightness> dimmen"]
  - intent: HassLightSet
    targets: [lamp, area_lights, lights_here]
    response: color
    sentences: ["(<machen>|<schalten>|<setzen>) <target> [auf] {color}"]
  - intent: HassGetState
    targets: [appliance]
    slots: {state: "on"}
    response: one_yesno
    sentences: ["läuft <target>"]
  - intent: HassGetState
    targets: [device]
    response: one_yesno
    sentences: ["habe ich <target> {on_off_states:state}[ ]gelassen"]
  - intent: Remark
    sentences:
      - (es ist|mir ist) [zu|so] (dunkel|hell|kalt|warm|laut) [hier]
      - (<machen>|<schalten>|<schliessen>|öffne) <irgendetwas> nicht [an|aus|ein|auf|zu|ab]
      - lass[e] <irgendetwas> (an|aus|offen|zu)
  - intent: OutOfScope
    sentences:
      - <irgendetwas> (ist|sind|war|waren|bleibt) [schon|nicht] <zustand>
      - (ich habe|wir haben|wer hat|er hat|sie hat) <irgendetwas> [schon] (angemacht|ausgemacht|eingeschaltet|ausgeschaltet|geöffnet|aufgeschlossen)
      - (ich mache|ich schalte) <irgendetwas> [selbst|später] (an|aus)
      - warum (ist|sind) <irgendetwas> <zustand>
