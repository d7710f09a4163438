from games.api import leaderboards, players, runs
from games.api.endpoint import Endpoint

ROUTES: dict[str, type[Endpoint]] = {
    "/players": players.Players,
    "/rules": players.RulesOfPlay,
    "/runs": runs.Runs,
    "/runs/{run_id}": runs.OneRun,
    "/runs/{run_id}/guess": runs.RunGuess,
    "/runs/{run_id}/hint": runs.RunHint,
    "/runs/{run_id}/stages/{stage}/review": runs.StageReview,
    "/leaderboards/{rules}": leaderboards.Leaderboard,
}
