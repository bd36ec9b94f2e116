"""What each guided game asks of a learner: steps, words to read, and clicks."""

from gamecore import tutorial
from gamecore.engine.registry import game_names
from gamecore.lessons.guided_game import Status

if __name__ == "__main__":
    print("| Game | Steps | Words, English | Words, French | Scripted moves | Clicks |")
    for name in game_names():
        board = tutorial(name)
        game, moves, clicks = board.game, 0, 0
        while game.stage is not Status.FREE:
            if move := game.model_move():
                moves, clicks = moves + 1, clicks + len(board.moves.routes([move])[move])
                board.play(move)
            else:
                clicks += 1
                board.go_on()
        steps = game.guide.step
        texts = [game.guide.ending, *(t for s in steps for t in (s.say, s.do, s.then) if t)]
        # French sets a space before some marks, which are no words.
        words = [
            sum(any(map(str.isalnum, word)) for text in texts for word in text[lang].split())
            for lang in (0, 1)
        ]
        print("", game.rules.title, len(steps), *words, moves, clicks, "", sep=" | ")
