"""Any task as an evaluation in Inspect. Each seed is one sample.

inspect eval inspect_task.py --model openai/gpt-4o-mini -T game=grocery/pricing -T seeds=10
"""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser, get_model
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver

from store_manager import Episode

FIRST_SEED = 1000


@solver
def play() -> Solver:
    """One prompt for each step. A reply that cannot be played is a wait."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        episode, unusable = Episode(state.metadata["game"], state.metadata["seed"]), 0
        while not episode.done:
            question = ChatMessageUser(content=episode.prompt())
            state.output = await get_model().generate([question])
            state.messages += [question, state.output.message]
            try:
                result = episode.step(episode.read_reply(state.output.completion))
                is_played = result["observation"]["error"] is None
            except ValueError:
                is_played = False
            if not is_played:
                unusable += 1
                episode.step(episode.hint("wait"))
        state.metadata |= {"replay": episode.replay(), "unusable": unusable}
        return state

    return solve


@scorer(metrics=[mean(), stderr()])
def final_score() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        value = Episode.load(state.metadata["replay"]).score
        return Score(value=value, explanation=f"Unusable replies: {state.metadata['unusable']}")

    return score


@task
def store_manager(game: str = "grocery/month", seeds: int = 10) -> Task:
    samples = [
        Sample(input=f"Play {game}.", id=seed, metadata={"game": game, "seed": seed})
        for seed in range(FIRST_SEED, FIRST_SEED + seeds)
    ]
    return Task(dataset=samples, solver=play(), scorer=final_score())
