import { getElement, renderModel, renderResult } from "./render.js";

const MAX_ALTERNATIVES = 10;
const TIMEOUT_MILLISECONDS = 30_000;
const SPEECH_ERRORS = {
  "not-allowed": "The browser may not use the microphone. Allow it for this page, which must be localhost or HTTPS.",
  "audio-capture": "No microphone was found.",
  "no-speech": "No speech was heard. Press Speak and try again.",
  network: "The browser cannot reach its speech recognition service. Type the words instead.",
};

let modelInfo = null;
let currentRequest = new AbortController();

const showError = (message) => (getElement("error").textContent = message);
const readLines = (id) => getElement(id).value.split("\n").filter((line) => line.trim());

function rejectToken(token) {
  getElement("token-field").hidden = false;
  throw new Error(token ? "That token is wrong. Enter the server's MONDEGREEN_TOKEN." : "Enter this server's token.");
}

/** Return the JSON response for `path`, or throw an error whose message is for the user. */
async function fetchJson(path, body, signal = new AbortController().signal) {
  const token = getElement("token").value.trim();
  if (/[^!-~]/.test(token)) rejectToken(token); // fetch throws on a header outside Latin-1
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MILLISECONDS)]),
  }).catch(() => {
    throw new Error("The server does not answer. Check that mondegreen serve is running, and try again.");
  });
  if (response.status === 401) rejectToken(token);
  const content = await response.json().catch(() => null);
  if (response.ok && content) return content;
  throw new Error(content?.detail?.replace?.(/^record 1: /, "") ?? `The server answered with status ${response.status} and no result.`);
}

async function loadModel() {
  const info = await fetchJson("info");
  if (info.model_id === modelInfo?.model_id) return;
  renderModel(info, await fetchJson("examples"), (text) => parseHypotheses([text]));
  modelInfo = info;
}

function buildRecord() {
  const [slot, values] = [getElement("catalog-slot").value, readLines("catalog-values")];
  if (values.length && !slot) throw new Error("Choose the slot that the list of values is for.");
  return {
    hypotheses: readLines("hypotheses"),
    context: getElement("context").value || null,
    expect: getElement("expect").value || null,
    catalog: values.length ? { [slot]: values } : null,
  };
}

function setBusy(isBusy) {
  getElement("status").textContent = isBusy ? "Parsing…" : "";
  getElement("result").ariaBusy = isBusy;
}

async function submitForm() {
  currentRequest.abort(); // or a slow earlier response would overwrite this one
  const { signal } = (currentRequest = new AbortController());
  showError("");
  setBusy(true);
  try {
    const record = buildRecord();
    const result = await fetchJson("parse", record, signal);
    if (signal.aborted) return;
    renderResult(record.hypotheses, result);
    getElement("verdict").scrollIntoView({ block: "nearest" });
    loadModel().catch(() => {}); // it may have been reloaded; the next parse reports any failure
  } catch (error) {
    if (signal.aborted) return;
    getElement("result").hidden = true;
    showError(error.message);
  }
  setBusy(false);
}

function parseHypotheses(hypotheses) {
  getElement("hypotheses").value = hypotheses.join("\n");
  submitForm();
}

function enableSpeech(Recognition) {
  const button = getElement("speak");
  const recognition = Object.assign(new Recognition(), { maxAlternatives: MAX_ALTERNATIVES });
  let isListening = false;
  const setListening = (state) => {
    isListening = state;
    button.textContent = state ? "Stop" : "Speak";
  };
  recognition.onend = () => setListening(false);
  recognition.onerror = ({ error }) => showError(SPEECH_ERRORS[error] ?? `The browser's speech recognition failed: ${error}.`);
  // Unless recognition is continuous, a session has one final result.
  recognition.onresult = ({ results }) => parseHypotheses(Array.from(results[0], ({ transcript }) => transcript.trim()));
  button.onclick = () => {
    if (isListening) return recognition.stop();
    // The browser's locale is kept where it is a regional form of the model's language.
    const language = modelInfo?.language ?? "und";
    recognition.lang = language === "und" || navigator.language.startsWith(language) ? navigator.language : language;
    showError("");
    setListening(true);
    recognition.start();
  };
  button.hidden = getElement("speech-note").hidden = false;
}

function refreshModel() {
  showError("");
  loadModel().catch((error) => showError(error.message));
}

getElement("form").onsubmit = (event) => {
  event.preventDefault();
  submitForm();
};
getElement("hypotheses").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submitForm();
};
getElement("token").onchange = refreshModel;
const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
if (Recognition) enableSpeech(Recognition);
refreshModel();
