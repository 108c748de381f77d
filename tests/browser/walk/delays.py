"""Python that is slow to answer, so that the next action comes before the result of the last."""

_HOLD = """(most) => {
  const post = Worker.prototype.postMessage;
  const released = new Promise((release) => {
    window.releasePython = release;
    setTimeout(release, most);
  });
  Worker.prototype.postMessage = function (message, ...rest) {
    const send = () => post.call(this, message, ...rest);
    if (message.path?.[0] === "answer") released.then(send);
    else send();
  };
}"""


def hold_python(page, most_ms=60_000):
    page.evaluate(_HOLD, most_ms)


def release_python(page):
    page.evaluate("releasePython()")
