"""The Situations page on a touch screen, with a record of what each of its pictures showed."""

from tests.rigs.browser import new_page

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
# A spell lasts for as long as the buttons keep their state, words and places.
NOTE_SPELLS = """
window.spells = [];
requestAnimationFrame(function note() {
  requestAnimationFrame(note);
  const buttons = [...document.querySelectorAll(".answers button")];
  const now = {
    state: document.querySelector(".answers")?.dataset.state ?? null,
    words: buttons.map((button) => button.querySelector("b").textContent),
    boxes: buttons.map((button) => button.getBoundingClientRect().toJSON()),
  };
  const last = spells.at(-1);
  if (last) last.seconds = (performance.now() - last.fromMs) / 1000;
  const key = JSON.stringify(now);
  if (key !== last?.key) spells.push({ ...now, key, fromMs: performance.now(), seconds: 0 });
});
"""


async def start_on_a_phone(browser, url, speed):
    phone, errors = await new_page(browser, webgl=False, **PHONE)
    await phone.add_init_script(NOTE_SPELLS)
    await phone.goto(url)
    await phone.locator("select[name=mode]").select_option("situations")
    await phone.locator("select[name=speed]").select_option(str(speed))
    await phone.get_by_role("button", name="Start").tap()
    return phone, errors


async def spells(phone, *states):
    return [spell for spell in await phone.evaluate("spells") if spell["state"] in states]
