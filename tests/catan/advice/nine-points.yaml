# Red and white each lack one point, and white has just the cards for a development card.
type: catan-board
rows:
- [wheat 9, wood 12, sheep 11]
- [ore 10, brick 5, wheat 6, sheep 4]
- [wood 8, ore 3, desert, wood 11, brick 8]
- [sheep 10, wheat 9, ore 4, wheat 3]
- [brick 5, sheep 2, wood 6]
harbors: usual
seats: [red, blue, white, orange]
to_move: white
turn: {rolled: true}
players: {blue: {hand: 6}, orange: {hand: 7}, red: {hand: 5, knights: 3}, white: {hand: {grain: 1, ore: 1, wool: 1}, points: 9}}
buildings:
- {corner: S, hex: [1, 1], kind: city, player: red}
- {corner: SE, hex: [4, 2], kind: city, player: red}
- {corner: NE, hex: [1, 1], kind: settlement, player: red}
- {corner: SE, hex: [5, 2], kind: settlement, player: red}
- {corner: NW, hex: [2, 1], kind: settlement, player: red}
- {corner: S, hex: [2, 1], kind: city, player: blue}
- {corner: SE, hex: [3, 4], kind: settlement, player: blue}
- {corner: SW, hex: [4, 4], kind: city, player: white}
- {corner: S, hex: [1, 2], kind: settlement, player: white}
- {corner: SE, hex: [4, 1], kind: settlement, player: orange}
- {corner: SE, hex: [2, 3], kind: city, player: orange}
roads:
- {hex: [1, 1], player: red, side: SE}
- {hex: [1, 1], player: red, side: E}
- {hex: [1, 1], player: red, side: SW}
- {hex: [2, 1], player: red, side: NW}
- {hex: [5, 2], player: red, side: NE}
- {hex: [5, 2], player: red, side: E}
- {hex: [2, 1], player: blue, side: SE}
- {hex: [3, 4], player: blue, side: E}
- {hex: [4, 4], player: white, side: SW}
- {hex: [2, 2], player: white, side: E}
- {hex: [4, 2], player: orange, side: SW}
- {hex: [2, 4], player: orange, side: SW}
