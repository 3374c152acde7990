// Takes away the feature by which too-old.js knows that a browser has modules.

delete HTMLScriptElement.prototype.noModule;
