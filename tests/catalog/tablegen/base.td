include "classes.td"

def Oven : Dialect { let name = "oven"; let summary = "Bread"; }
