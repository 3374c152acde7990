// Takes from today's WebKit what Safari 15.0 lacks. Syntax and CSS cannot be taken away.

{
  const remove = (owner, names) => names.split(" ").forEach((name) => owner && delete owner[name]);
  const prototypeOf = (name) => window[name] && window[name].prototype;

  remove(prototypeOf("HTMLDialogElement"), "show showModal close open returnValue requestClose");
  remove(prototypeOf("SubmitEvent"), "submitter");
  remove(AbortSignal, "timeout any");
  remove(AbortSignal.prototype, "reason throwIfAborted");
  for (const list of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)])
    remove(list, "at findLast findLastIndex toReversed toSorted toSpliced with");
  remove(Array, "fromAsync");
  remove(String.prototype, "at isWellFormed toWellFormed");
  remove(Object, "hasOwn groupBy");
  remove(Map, "groupBy");
  remove(Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom");
  remove(prototypeOf("Iterator"), "map filter find some every forEach reduce take drop toArray");
  remove(Promise, "withResolvers try");
  remove(URL, "canParse parse");
  remove(URLSearchParams.prototype, "size");
  remove(HTMLFormElement.prototype, "requestSubmit");
  remove(HTMLInputElement.prototype, "showPicker");
  remove(HTMLElement.prototype, "inert popover showPopover hidePopover attachInternals");
  remove(Element.prototype, "checkVisibility computedStyleMap");
  remove(Document.prototype, "startViewTransition adoptedStyleSheets");
  remove(Navigator.prototype, "userActivation audioSession");
  remove(window, "HTMLDialogElement SubmitEvent structuredClone BroadcastChannel reportError");
  remove(window, "requestIdleCallback CompressionStream OffscreenCanvas Iterator");

  // To Safari 15.0, <dialog> is an unknown element, with no styles of its own.
  const style = document.createElement("style");
  style.textContent = ":where(dialog) { all: unset }";
  document.head.append(style);
}
