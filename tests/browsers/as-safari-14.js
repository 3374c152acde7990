// Takes away the feature by which too-old.js knows Safari 15: an error's cause.

window.Error = new Proxy(Error, { construct: (Real, [message]) => new Real(message) });
