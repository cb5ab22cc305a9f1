// The two ways in which a link's messages travel. Neither calls its listener once it has been closed.
export interface Listener {
  onOpen: () => void;
  onText: (text: string) => void;
  onClose: () => void;
}

export interface Transport {
  /** Dropped unless it is open. */
  send: (text: string) => void;
  close: () => void;
}

const STILL_HERE_MS = 10_000;
const MAX_BATCH = 16;
const MAX_UNSENT = 100; // five seconds of input: the link is as good as dead

export function overSocket({ onOpen, onText, onClose }: Listener): Transport {
  const socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
  socket.onopen = onOpen;
  socket.onmessage = ({ data }) => onText(data);
  socket.onclose = socket.onerror = onClose;
  return {
    send(text) {
      if (socket.readyState === WebSocket.OPEN) socket.send(text);
    },
    close() {
      socket.onopen = socket.onmessage = socket.onclose = socket.onerror = null;
      socket.close();
    },
  };
}

/** Server-sent events come down. Messages are posted one request at a time, so that they keep their order. */
export function overRequests({ onOpen, onText, onClose }: Listener): Transport {
  const events = new EventSource("link");
  const unsent: string[] = [];
  let address: string | undefined;
  let isPosting = false;
  let postedAtMs = performance.now();

  async function post(): Promise<void> {
    isPosting = true;
    while (address && unsent.length > 0) {
      postedAtMs = performance.now();
      const body = unsent.splice(0, MAX_BATCH).join("\n");
      const answer = await fetch(address, { method: "POST", body }).catch(() => undefined);
      if (address && !answer?.ok) onClose();
    }
    isPosting = false;
  }

  function send(text: string): void {
    if (!address) return;
    if (unsent.push(text) > MAX_UNSENT) onClose();
    else if (!isPosting) post();
  }

  events.addEventListener("link", ({ data }) => {
    address = `link/${data}`;
    onOpen();
  });
  events.onmessage = ({ data }) => {
    if (performance.now() - postedAtMs > STILL_HERE_MS && !isPosting) send("");
    onText(data);
  };
  events.addEventListener("close", onClose);
  events.onerror = onClose;
  return {
    send,
    close() {
      address = undefined;
      events.close();
    },
  };
}
