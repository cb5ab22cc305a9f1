"""A simulated 20-minute Outrider ride at two FTPs. Run as `python -m tests.studies.outrider PICTURE`."""

import sys
from itertools import groupby
from statistics import fmean

from matplotlib.figure import Figure

from trainer.app.script.bot_match import play

SECONDS = 20 * 60
FTPS_W = (120, 350)
EFFORT_FROM = 0.9  # of FTP

if __name__ == "__main__":
    picture = Figure(figsize=(11, 4.5), layout="constrained")
    for axes, game_format in zip(picture.subplots(2, sharex=True), ("8v8", "11v11"), strict=True):
        small, big = (
            play(0.7, 1, SECONDS, game_format, keep_ticks=False, mode="outrider", ftp=ftp) for ftp in FTPS_W
        )
        shares = [watts / FTPS_W[1] for watts, _, _ in big.ride]
        efforts = [len(list(run)) for hard, run in groupby(share >= EFFORT_FROM for share in shares) if hard]
        print(
            f"{game_format}: the same game at {FTPS_W} W: {small.state_hash == big.state_hash}; "
            f"{len(efforts)} efforts of {fmean(efforts):.0f} s, {sum(efforts) / SECONDS:.0%} of the time; "
            f"mean {fmean(shares):.0%} of FTP; "
            f"{big.coach.receptions_rated * 60 / SECONDS:.1f} receptions a minute"
        )
        minutes = [second / 60 for second in range(SECONDS)]
        loads = [100 * push_back.share for _, push_back, _ in big.ride]
        axes.fill_between(minutes, loads, step="post", color="#cfe3f7", label="load asked")
        axes.plot(minutes, [100 * share for share in shares], color="#1673d1", linewidth=0.9, label="power")
        axes.set(ylabel=f"{game_format}, % of FTP", xlim=(0, SECONDS / 60), ylim=(0, 170))
    axes.set_xlabel("minutes")
    picture.legend(*axes.get_legend_handles_labels(), loc="outside upper right", ncols=2, frameon=False)
    picture.savefig(sys.argv[1], dpi=90)
