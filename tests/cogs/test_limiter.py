"""The limiter's order and its allowance. tests/delivery has it against rate limits."""

import asyncio

from cogs.channels.limiter import Limiter, Priority
from cogs.channels.rate import BAD_REPLY_SECONDS, MOST_BAD_REPLIES, RequestRate


async def test_feedback_goes_first_then_posts_with_a_turn_for_edits():
    limiter, order = Limiter(per_second=2, share=1), []

    async def request(priority):
        async with limiter.reserve(priority):
            order.append(priority.name[0])
            await asyncio.sleep(0)

    waiting = [Priority.EDIT] * 2 + [Priority.POST] * 4 + [Priority.FEEDBACK] * 2
    await asyncio.gather(*map(request, [Priority.FEEDBACK, *waiting]))
    assert "".join(order) == "FFFPPEPPE"


def test_a_429_pauses_and_slows_the_bot_for_a_while():
    allowance = RequestRate(50, share=1)
    allowance.limited(100, pause=2)
    assert [allowance.permits(now) for now in (101, 102, 200)] == [0, 37, 50]


def test_a_bot_that_is_always_refused_stays_far_from_a_ban():
    allowance, replies = RequestRate(50, share=1), []
    for second in range(3600):
        for _ in range(allowance.permits(second)):
            allowance.bad_reply(second)
            replies.append(second)
    assert len(replies) > MOST_BAD_REPLIES
    assert all(
        late - early >= BAD_REPLY_SECONDS
        for early, late in zip(replies, replies[5100:], strict=False)
    )
