"""Finds the text and the controls that are too small for a phone."""

LEAST_PX = 12
_FIND = """(leastPx) => {
    const found = new Set();
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const text = walker.currentNode.data.trim();
        const holder = walker.currentNode.parentElement;
        if (!text || !holder.checkVisibility({ visibilityProperty: true })) continue;
        const drawn = holder.getScreenCTM?.() ?? { a: 1, b: 0 };
        const px = parseFloat(getComputedStyle(holder).fontSize) * Math.hypot(drawn.a, drawn.b);
        if (px < leastPx - 0.05) found.add(`${px.toFixed(1)} px: ${text}`);
    }
    const width = document.documentElement.clientWidth;
    for (const part of document.querySelectorAll(".scoreboard, .tools, .streak, .effort dd, header button"))
        if (part.getBoundingClientRect().right > width + 1) found.add(`off the screen: ${part.textContent}`);
    return [...found];
}"""


async def small_text(page):
    return await page.evaluate(_FIND, LEAST_PX)


TOO_SMALL_OR_UNLABELLED = """() => [...document.querySelectorAll("button, a, input, select, summary")]
    .filter((control) => control.checkVisibility())
    .filter((control) => {
        const label = control.labels?.[0];
        const { width, height } = (control.type === "checkbox" ? label : control).getBoundingClientRect();
        const name = (label ?? control).textContent.trim() || control.ariaLabel;
        return Math.min(width, height) < 44 || !name;
    })
    .map((control) => control.outerHTML)"""


async def fits_a_thumb(phone):
    faults = await phone.evaluate(TOO_SMALL_OR_UNLABELLED) + await small_text(phone)
    assert not faults, faults
    assert await phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]
