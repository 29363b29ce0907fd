"""Delays and records the page's requests to its engine, whether that is the server or the static site's worker."""

import json

# The rule is kept in sessionStorage, so that it outlasts a reload.
INTERCEPT = """window.requests ??= (() => {
    const requests = {held: [], sent: [], replies: []};
    function pass(route, query, deliver) {
        const rule = JSON.parse(sessionStorage.rule ?? "{}");
        const before = requests.sent.filter((one) => one.route === route).length;
        requests.sent.push({route, query: decodeURIComponent(query)});
        if (rule.route === route && before >= rule.after) requests.held.push(deliver);
        else deliver();
    }
    const {open, send} = XMLHttpRequest.prototype, {postMessage} = Worker.prototype;
    XMLHttpRequest.prototype.open = function (method, address) {
        this.parts = address.replace("api/", "").split("?");
        open.call(this, method, address);
    };
    XMLHttpRequest.prototype.send = function (body) {
        this.addEventListener("load", () => requests.replies.push(this.response));
        pass(...this.parts, () => send.call(this, body));
    };
    const record = ({data}) => data.reply && requests.replies.push(new Blob([data.reply.body]));
    Worker.prototype.postMessage = function (message, transfer) {
        const deliver = () => postMessage.call(this, message, transfer);
        if (!message?.route) return deliver();
        this.addEventListener("message", record);
        pass(message.route, message.query, deliver);
    };
    return requests;
})()"""


class Requests:
    def __init__(self, page):
        self._page = page
        page.add_init_script(INTERCEPT)
        page.evaluate(INTERCEPT)

    def hold(self, route, after=0):
        """Requests to that route get no reply, except for the first few of each page load."""
        self._page.evaluate("(rule) => sessionStorage.rule = rule", json.dumps({"route": route, "after": after}))

    def wait_until_held(self):
        self._page.wait_for_function("() => requests.held.length")

    def deliver_held(self):
        self._page.evaluate("() => requests.held.splice(0).forEach((deliver) => deliver())")

    def stop_holding(self):
        self._page.evaluate("() => delete sessionStorage.rule")

    def queries(self, route):
        return [one["query"] for one in self._page.evaluate("requests.sent") if one["route"] == route]

    def replies(self):
        return [*map(json.loads, self._page.evaluate("Promise.all(requests.replies.map((body) => body.text()))"))]
