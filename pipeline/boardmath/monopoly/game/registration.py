from boardmath.dataset.recipe import Game

GAME = Game()
