(:animation-data "lamp.json"
 :animations ((GLOW :start 0 :end 2 :loop-to 0 :next GLOW)))
